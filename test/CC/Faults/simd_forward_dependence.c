// RUN: %{runs} %s
// A simd loop keeps a lexical forward dependence (OpenMP 6.0, 12.4).
#include <stdio.h>
#define N 1024
static int a[2 * N + 2], b[N], c[N];
__attribute__((noinline)) void kernel(int *x, int *y, int *z, int n) {
#pragma omp simd
  for (int i = 0; i < n; ++i) {
    x[2 * i + 2] = y[i];
    z[i] = x[2 * i];
    x[2 * i + 3] = 1;
  }
}
int main(void) {
  for (int i = 0; i < N; ++i)
    b[i] = i + 1;
  kernel(a, b, c, N);
  int bad = 0;
  for (int i = 0; i < N; ++i)
    bad += c[i] != i;
  if (!bad)
    puts("ok");
  else
    printf("%d wrong\n", bad);
}
