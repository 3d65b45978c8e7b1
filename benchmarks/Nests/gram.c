// A product with a transposed operand, in the manner of BLAS.
#include "Timer.h"

__attribute__((noinline)) void update(int m, int n, int depth, const double *a, int lda,
                                      const double *b, int ldb, double *c, int ldc) {
  for (int i = 0; i < m; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < depth; k++) c[i * ldc + j] += a[i * lda + k] * b[j * ldb + k];
}

int main(void) {
  static volatile int n = 900;
  double *a = INPUT(double, n * n), *b = INPUT(double, n * n), *c = INPUT(double, n * n);
  double start = now();
  update(n, n, n, a, n, b, n, c, n);
  report(start, c, n * n * sizeof(double));
}
