// RUN: %{runs} %s
// A called scan with nowait ends though a thread has cancelled the team.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
// OMP_CANCELLATION=true
static int sum, out[100];
static void prefix(void) {
#pragma omp for reduction(inscan, + : sum) nowait
  for (int i = 0; i < 100; ++i) {
    sum += i;
#pragma omp scan inclusive(sum)
    out[i] = sum;
  }
}
int main(void) {
#pragma omp parallel
  {
    if (omp_get_thread_num() == 0) {
#pragma omp cancel parallel
    }
    prefix();
  }
  puts("ok");
}
