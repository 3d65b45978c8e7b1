// RUN: %{runs} %s
/* Checks that loops whose bounds meet or are reversed run no iteration under each schedule, collapse and taskloop. */
#include <stdio.h>

static int trial(int from, int to) {
  static const char *const name[] = {"static", "static,3", "dynamic", "guided", "collapse", "taskloop"};
  int ran[6] = {0};
#pragma omp parallel
  {
#pragma omp for schedule(static)
    for (int k = from; k < to; k++) {
#pragma omp atomic write
      ran[0] = 1;
    }
#pragma omp for schedule(static, 3)
    for (int k = from; k < to; k += 5) {
#pragma omp atomic write
      ran[1] = 1;
    }
#pragma omp for schedule(dynamic)
    for (int k = to; k > from; k -= 7) {
#pragma omp atomic write
      ran[2] = 1;
    }
#pragma omp for schedule(guided)
    for (long k = from; k < to; k++) {
#pragma omp atomic write
      ran[3] = 1;
    }
#pragma omp for collapse(2)
    for (int k = from; k < to; k++)
      for (int m = from; m < to; m++) {
#pragma omp atomic write
        ran[4] = 1;
      }
#pragma omp single
#pragma omp taskloop shared(ran)
    for (int k = from; k < to; k += 2) {
#pragma omp atomic write
      ran[5] = 1;
    }
  }
  int want = 0, bad = 0;
  for (int k = from; k < to; k++) want = 1;
  for (int s = 0; s < 6; s++)
    if (ran[s] != want) {
      printf("%s from %d to %d: ran=%d want %d\n", name[s], from, to, ran[s], want);
      bad = 1;
    }
  return bad;
}

int main(void) {
  if (trial(4, 5) || trial(0, 0) || trial(9, 8) || trial(3, -4) || trial(1000000000, -1000000000)) return 1;
  puts("ok");
  return 0;
}
