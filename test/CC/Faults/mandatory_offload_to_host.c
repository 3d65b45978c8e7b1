// RUN: env OMP_TARGET_OFFLOAD=mandatory %{runs} %s
// Mandatory offload goes on when the default device is the host.
#include <omp.h>
#include <stdio.h>
int main(void) {
  int x = 0;
  omp_set_default_device(omp_get_initial_device());
#pragma omp target map(x)
  x = 1;
  puts(x == 1 ? "ok" : "wrong");
}
