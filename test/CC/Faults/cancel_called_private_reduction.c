// RUN: %{runs} %s
// A called reduction on private variables ends though a thread has cancelled the team.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
// OMP_CANCELLATION=true
static void total(void) {
  int s = 0;
#pragma omp for reduction(+ : s) nowait
  for (int i = 0; i < 100; ++i) s += i;
}
int main(void) {
#pragma omp parallel
  {
    if (omp_get_thread_num() == 0) {
#pragma omp cancel parallel
    }
    total();
  }
  puts("ok");
}
