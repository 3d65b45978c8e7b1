// RUN: env OMP_STACKSIZE=64M %{runs} %s
// A target region in a team has the stack of a worker.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
// OMP_STACKSIZE=64M
static __attribute__((noinline)) int deep(void) {
  volatile char big[24 << 20];
  for (long i = sizeof big - 1; i >= 0; i -= 1024) big[i] = 1;
  return big[1023] + (omp_get_level() < 0);
}
int main(void) {
  int r = 0;
#pragma omp parallel num_threads(2)
  if (omp_get_thread_num() == 1) {
#pragma omp target map(from : r)
    r = deep();
  }
  puts(r == 1 ? "ok" : "wrong");
}
