// RUN: %{runs} %s
/* Checks a task reduction over an array section that starts past element zero and has a run-time length. */
#include <stdio.h>
enum { LEN = 10, JOBS = 60 };

static void tally(long *bins, int count) {
#pragma omp parallel
#pragma omp single
#pragma omp taskgroup task_reduction(+ : bins[3:count])
  for (int job = 0; job < JOBS; job++) {
#pragma omp task in_reduction(+ : bins[3:count]) firstprivate(job)
    bins[3 + job % count] += job + 1;
  }
}

int main(void) {
  long got[LEN], want[LEN];
  for (int k = 0; k < LEN; k++) got[k] = want[k] = 1000 + k;
  tally(got, 5);
  for (int job = 0; job < JOBS; job++) want[3 + job % 5] += job + 1;
  for (int k = 0; k < LEN; k++)
    if (got[k] != want[k]) {
      printf("bin %d: got %ld want %ld\n", k, got[k], want[k]);
      return 1;
    }
  puts("ok");
  return 0;
}
