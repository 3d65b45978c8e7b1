// RUN: %{runs} %s
/* Checks inclusive scans on a combined construct: non-zero start value, two list items, 64-bit index, and the value left after the loop. */
#include <stdio.h>
enum { CAP = 300 };
static long weight[CAP], sums[CAP], peaks[CAP];

static int trial(long n) {
  long total = 1000, peak = -40;
#pragma omp parallel for reduction(inscan, + : total) reduction(inscan, max : peak)
  for (long p = 0; p < n; p++) {
    total += weight[p];
    peak = weight[p] > peak ? weight[p] : peak;
#pragma omp scan inclusive(total, peak)
    sums[p] = total;
    peaks[p] = peak;
  }
  long t = 1000, m = -40;
  for (long p = 0; p < n; p++) {
    t += weight[p];
    if (weight[p] > m) m = weight[p];
    if (sums[p] != t || peaks[p] != m) {
      printf("n=%ld element %ld: got %ld,%ld want %ld,%ld\n", n, p, sums[p], peaks[p], t, m);
      return 1;
    }
  }
  if (total != t || peak != m) {
    printf("n=%ld after loop: got %ld,%ld want %ld,%ld\n", n, total, peak, t, m);
    return 1;
  }
  return 0;
}

int main(void) {
  static const long sizes[] = {1, 2, 5, 64, 65, CAP};
  for (int p = 0; p < CAP; p++) weight[p] = p * 37 % 101 - 50 + p / 4;
  for (int s = 0; s < 6; s++)
    if (trial(sizes[s])) return 1;
  puts("ok");
  return 0;
}
