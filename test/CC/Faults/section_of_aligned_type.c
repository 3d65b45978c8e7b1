// RUN: %{runs} %s
// The copy of a section keeps the alignment of the array's type.
#include <stdio.h>
typedef double row[8] __attribute__((aligned(32)));
__attribute__((noinline)) static void f(const double *x, int n, int len, double *out) {
  row a = {0};
#pragma omp parallel for reduction(+ : a[1:len])
  for (int i = 0; i < n; ++i) { a[2] += x[2 * i]; a[3] += x[2 * i + 1]; }
  *out = a[2] + a[3];
}
int main(void) {
  static double x[200000]; double r; volatile int len = 4;
  for (int i = 0; i < 200000; ++i) x[i] = 1;
  f(x, 100000, len, &r);
  puts(r == 200000 ? "ok" : "bad");
}
