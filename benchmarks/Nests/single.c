// One long loop, called many times.
#include "Timer.h"

__attribute__((noinline)) void advance(size_t n, double step, double *x, const double *v) {
  for (size_t i = 0; i < n; i++) x[i] += step * v[i] / (1 + x[i] * x[i]);
}

int main(void) {
  static volatile size_t n = 500000;
  double *x = INPUT(double, n), *v = INPUT(double, n);
  double start = now();
  for (int round = 0; round < 1000; round++) advance(n, 0.01, x, v);
  report(start, x, n * sizeof(double));
}
