/* Checks scalars written in a nest and read after it, including calls where the inner or the outer loop never runs. */
#include <stdio.h>
enum { N = 500 };
static unsigned in[N][N], out[N][N];

__attribute__((noinline)) unsigned kernel(int rows, int cols) {
  unsigned latest = 77;
  int r, c = -5;
  for (r = 0; r < rows; r++)
    for (c = 0; c < cols; c++) {
      latest = in[r][c] * 3 + (unsigned)c;
      out[r][c] += latest;
    }
  return latest + 1000u * (unsigned)r + 7u * (unsigned)c;
}

__attribute__((noinline)) unsigned kernel_full_rows(int rows) {
  unsigned corner = 9;
  for (int r = 0; r < rows; r++)
    for (int c = 0; c < N; c++) out[r][c] = corner = out[r][c] * 5 + in[r][c];
  return corner;
}

__attribute__((noinline)) unsigned kernel_index_only(int rows) {
  int r;
  for (r = 2; r < rows; r += 3)
    for (int c = 0; c < N; c++) out[r][c] ^= in[r][c] + (unsigned)r;
  return (unsigned)r;
}

int main(void) {
  static volatile int shape[][2] = {{N, N}, {N, 0}, {0, N}, {317, 1}, {1, 499}};
  unsigned long long sum = 0;
  for (int r = 0; r < N; r++)
    for (int c = 0; c < N; c++) in[r][c] = (unsigned)(r * 613 + c * c);
  for (int t = 0; t < 5; t++) {
    sum = sum * 31 + kernel(shape[t][0], shape[t][1]);
    sum = sum * 31 + kernel_full_rows(shape[t][0]);
    sum = sum * 31 + kernel_index_only(shape[t][0]);
  }
  for (int r = 0; r < N; r++)
    for (int c = 0; c < N; c++) sum = sum * 31 + out[r][c];
  printf("%llu\n", sum % 1000000007);
  return 0;
}

// RUN: %{same} %s | FileCheck %s
// CHECK: fork in kernel.
// CHECK: fork in kernel_full_rows.
// CHECK: fork in kernel_index_only.
