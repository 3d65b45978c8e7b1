// RUN: %{runs} %s
/* Checks that iterations one thread runs under a guided schedule keep their dependences on that thread's own table. */
#include <stdio.h>
enum { N = 4096, BINS = 4 };
static unsigned short key[N];

int main(void) {
  long got[BINS] = {0}, want[BINS] = {0};
  for (int k = 0; k < N; k++) key[k] = (unsigned short)(k / 50 % BINS);
#pragma omp parallel
  {
    long mine[BINS] = {0};
#pragma omp for schedule(guided) nowait
    for (int k = 0; k < N; k++) mine[key[k]] += k;
#pragma omp critical
    for (int b = 0; b < BINS; b++) got[b] += mine[b];
  }
  for (int k = 0; k < N; k++) want[key[k]] += k;
  for (int b = 0; b < BINS; b++)
    if (got[b] != want[b]) {
      printf("bin %d: got %ld want %ld\n", b, got[b], want[b]);
      return 1;
    }
  puts("ok");
  return 0;
}
