/* Checks true loop-carried dependences: one in both loops of a nest, one at a run-time distance, and a floating-point sum whose order matters. */
#include <stdio.h>
enum { N = 500 };
static unsigned front[N][N], lagged[N][N];
static float running[N][N];

__attribute__((noinline)) void kernel(int n, int lag) {
  for (int r = 1; r < n; r++)
    for (int c = 1; c < N - 1; c++) front[r][c] += front[r - 1][c + 1] * 3 + front[r][c - 1];
  for (int r = lag; r < n; r++)
    for (int c = 0; c < N; c++) lagged[r][c] = lagged[r - lag][c] * 5 + (unsigned)c;
  for (int r = 0; r < n; r++)
    for (int c = 1; c < N; c++) running[r][c] += running[r][c - 1];
}

int main(void) {
  static volatile int size = N, lags[] = {0, 3};
  for (int r = 0; r < N; r++)
    for (int c = 0; c < N; c++) {
      front[r][c] = lagged[r][c] = (unsigned)(r * 17 + c);
      running[r][c] = c ? (float)((r + c) % 7) : 16777216.0f;
    }
  for (int t = 0; t < 2; t++) kernel(size, lags[t]);
  unsigned long long sum = 0;
  for (int r = 0; r < N; r++)
    for (int c = 0; c < N; c++) sum = sum * 31 + front[r][c] + lagged[r][c] + (unsigned long long)running[r][c];
  printf("%llu\n", sum % 1000000007);
  return 0;
}

// RUN: %{same} %s | FileCheck %s
// CHECK: fork in kernel.
