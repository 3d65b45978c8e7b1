/* One team repeats a reduction and an update. The sums are exact. */
#define SIZE 4000
#include "shape.h"

static double *x;

static void prepare(int size) {
  NEW(x, size);
  for (int i = 0; i < size; i++) x[i] = mix(i) % 64;
}

static uint64_t run(int size) {
  double norms[2] = {0}, norm = 0, peak = 0;
#pragma omp parallel
  for (int step = 0; step < 3000; step++) {
#pragma omp for reduction(+ : norm) reduction(max : peak)
    for (int i = 0; i < size; i++) {
      norm += x[i] * x[i];
      peak = x[i] > peak ? x[i] : peak;
    }
    double top = peak;
#pragma omp masked
    norms[step % 2] = norm;
#pragma omp for
    for (int i = 0; i < size; i++) x[i] = top - x[i];
  }
  return norms[0] + norms[1];
}
