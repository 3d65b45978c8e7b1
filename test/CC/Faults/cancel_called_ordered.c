// RUN: %{runs} %s
// A called ordered loop with nowait ends though a thread has cancelled the team.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
// OMP_CANCELLATION=true
static int n;
static void step(void) {
#pragma omp for ordered schedule(dynamic) nowait
  for (int i = 0; i < 10; ++i) {
#pragma omp ordered
#pragma omp atomic
    ++n;
  }
}
int main(void) {
#pragma omp parallel
  {
    if (omp_get_thread_num() == 0) {
#pragma omp cancel parallel
    }
    for (int r = 0; r < 10; ++r) step();
  }
  puts("ok");
}
