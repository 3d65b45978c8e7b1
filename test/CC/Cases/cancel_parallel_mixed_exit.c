// RUN: %{runs} %s
/* Checks that a parallel region ends when one thread cancels while others finish normally or wait at a barrier, and that the next region is whole. */
#include <omp.h>
#include <stdio.h>

int main(void) {
  const int active = omp_get_cancellation();
  for (int round = 0; round < 20; round++) {
    int past_cancel = 0, past_barrier = 0, team = 0;
    long sum = 0;
#pragma omp parallel
    if (omp_get_thread_num() == round % omp_get_num_threads()) {
#pragma omp cancel parallel
      past_cancel = 1;
    }
#pragma omp parallel
    {
      if (omp_get_thread_num() == round % omp_get_num_threads()) {
        team = omp_get_num_threads();
#pragma omp cancel parallel
      }
#pragma omp barrier
#pragma omp atomic
      past_barrier++;
    }
#pragma omp parallel for reduction(+ : sum)
    for (int k = 1; k <= 50; k++) sum += k;
    if (past_cancel != !active || past_barrier != (active ? 0 : team) || sum != 1275) {
      printf("round %d: got %d,%d,%ld want %d,%d,1275\n", round, past_cancel, past_barrier, sum, !active, active ? 0 : team);
      return 1;
    }
  }
  puts("ok");
  return 0;
}
