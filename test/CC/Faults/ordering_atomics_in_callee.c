// RUN: %{runs} %s
// seq_cst atomics order the caller's accesses, though their functions are not inlined.
#include <omp.h>
#include <stdio.h>
int data, turn;
__attribute__((noinline)) void give(int *t, int next) {
#pragma omp atomic write seq_cst
  *t = next;
}
__attribute__((noinline)) void wait_for(int *t, int mine) {
  int seen;
  do {
#pragma omp atomic read seq_cst
    seen = *t;
  } while (seen != mine);
}
int main(void) {
  int got = 0;
#pragma omp parallel num_threads(2)
  if (omp_get_thread_num() == 0) {
    data = 1;
    give(&turn, 1);
    wait_for(&turn, 2);
    got = data;
  } else {
    wait_for(&turn, 1);
    data += 41;
    give(&turn, 2);
  }
  if (got == 42)
    puts("ok");
  else
    printf("got %d\n", got);
}
