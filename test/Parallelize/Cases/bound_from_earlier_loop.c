/* Checks a nest whose bounds and subscripts use the final index values of two earlier loops, one counted and one data-dependent. */
#include <stdio.h>
enum { N = 600 };
static unsigned field[N][N], edge[2 * N];
static int marks[N];

__attribute__((noinline)) void kernel(int limit) {
  int rows, cols = 0;
  for (rows = 1; rows < limit; rows += 5) edge[rows] += (unsigned)rows;
  while (marks[cols] != limit) cols++;
  for (int r = 0; r < rows; r++)
    for (int c = 0; c < N; c++)
      if (c < cols) field[r][c] += edge[c + rows] + (unsigned)(r * cols);
}

int main(void) {
  static volatile int limits[] = {590, 0, 333, 599 - 7};
  for (int k = 0; k < N; k++) marks[k] = N - 1 - (k + 100) % N;
  for (int k = 0; k < 2 * N; k++) edge[k] = (unsigned)(k * 13 % 97);
  for (int t = 0; t < 4; t++) kernel(limits[t]);
  unsigned long long sum = 0;
  for (int r = 0; r < N; r++)
    for (int c = 0; c < N; c++) sum = sum * 31 + field[r][c];
  printf("%llu\n", sum % 1000000007);
  return 0;
}

// RUN: %{same} %s | FileCheck %s
// CHECK: fork in kernel.
