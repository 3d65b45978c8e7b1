// RUN: %{runs} %s
// An ordered simd region keeps the order of its arithmetic under simdlen.
#include <stdio.h>
static float a[4096];
__attribute__((noinline)) static float sum(int n) {
  float s = 0;
#pragma omp simd simdlen(4)
  for (int i = 0; i < n; ++i) {
#pragma omp ordered simd
    s += a[i];
  }
  return s;
}
int main(void) {
  volatile int n = 4096; volatile float want = 0;
  for (int i = 0; i < n; ++i) want += a[i] = i ? 1.0f : 16777216.0f;
  float got = sum(n);
  if (got != want) return printf("%.0f, not %.0f\n", got, want), 1;
  puts("ok");
}
