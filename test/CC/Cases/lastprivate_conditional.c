// RUN: %{runs} %s
/* Checks lastprivate(conditional:) for variables last assigned early, late and never. */
#include <stdio.h>
enum { N = 400 };
static int sample[N];

int main(void) {
  for (int k = 0; k < N; k++) sample[k] = (k * 53 + 7) % 389;
  int early = -1, late = -2, never = -3;
#pragma omp parallel for schedule(static, 9) lastprivate(conditional : early, late, never)
  for (int k = 0; k < N; k++) {
    if (k < 60 && sample[k] % 5 == 0) early = sample[k];
    if (sample[k] > 370) late = k;
    if (sample[k] < 0) never = k;
  }
  int e = -1, l = -2, n = -3;
  for (int k = 0; k < N; k++) {
    if (k < 60 && sample[k] % 5 == 0) e = sample[k];
    if (sample[k] > 370) l = k;
    if (sample[k] < 0) n = k;
  }
  if (early != e || late != l || never != n) {
    printf("got %d,%d,%d want %d,%d,%d\n", early, late, never, e, l, n);
    return 1;
  }
  puts("ok");
  return 0;
}
