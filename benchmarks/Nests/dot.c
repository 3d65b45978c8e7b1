// A float sum that may be reassociated. Its terms are whole, so it is exact.
#include "Timer.h"

__attribute__((noinline)) double dot(long n, const double *x, const double *y) {
#pragma clang fp reassociate(on)
  double sum = 0;
  for (long i = 0; i < n; i++) sum += (int)x[i] * (int)y[i];
  return sum;
}

int main(void) {
  static volatile long n = 400000;
  double *x = INPUT(double, n + 2000), *y = INPUT(double, n), sum = 0;
  double start = now();
  for (int round = 0; round < 2000; round++) sum += dot(n, x + round, y);
  report(start, &sum, sizeof(sum));
}
