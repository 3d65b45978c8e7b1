// RUN: %{runs} %s
// RUN: %{runs} %s -fopenmp-version=52
// What _OPENMP promises is declared.
#include <omp.h>
#include <stdio.h>
int main(void) {
  int x = 0;
#if _OPENMP >= 202111
  int host = omp_initial_device;
#else
  int host = omp_get_initial_device();
#endif
#pragma omp target device(host) map(x)
  x = 1;
  puts(x ? "ok" : "wrong");
}
