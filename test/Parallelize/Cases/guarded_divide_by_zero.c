/* Checks that a signed quotient and remainder of parameters stay under their guard when the divisor is 0, or -1 with the smallest dividend. */
#include <limits.h>
#include <stdio.h>
enum { R = 400, C = 600 };
static unsigned grid[R][C], source[2 * C];

__attribute__((noinline)) void kernel(int rows, int live, int num, int den) {
  for (int r = 0; r < rows; r++) {
    for (int c = 0; c < 64; c++) grid[r][c] += (unsigned)(r + c);
    if (r < live)
      for (int c = 0; c < num / den; c++) grid[r][c] += source[c + num % den + 8];
  }
}

__attribute__((noinline)) void kernel_values(int rows, int live, int num, int den) {
  for (int r = 0; r < rows; r++)
    for (int c = 0; c < C; c++) {
      grid[r][c] = grid[r][c] * 3 + 1;
      if (r + c < live) grid[r][c] += (unsigned)(num / den) + source[c] * (unsigned)(num % den);
    }
}

__attribute__((noinline)) void kernel_unsigned(int rows, int live, unsigned long num, unsigned long den) {
  for (int r = 0; r < rows; r++)
    for (int c = 0; c < C; c++) {
      grid[r][c] ^= (unsigned)c;
      if (r + c < live) grid[r][c] += source[(unsigned long)c + num / den];
    }
}

__attribute__((noinline)) void kernel_whole_nest(int live, int num, int den) {
  for (int r = 0; r < live; r++)
    for (int c = 0; c < C; c++) grid[r][c] += source[c + num / den] * source[r + num % den + 8];
}

int main(void) {
  static volatile int args[][3] = {{R, 3999, 7}, {0, 3999, 0}, {150, -2504, -5}, {0, INT_MIN, -1}, {-3, 1, 0}};
  static volatile int rows = R;
  for (int k = 0; k < 2 * C; k++) source[k] = (unsigned)(k * k + 1);
  for (int t = 0; t < 5; t++) {
    kernel(rows, args[t][0], args[t][1], args[t][2]);
    kernel_whole_nest(args[t][0], args[t][1], args[t][2]);
    kernel_values(rows, args[t][0], args[t][1], args[t][2]);
    kernel_unsigned(rows, args[t][0], (unsigned long)args[t][1], (unsigned long)args[t][2]);
  }
  unsigned long long sum = 0;
  for (int r = 0; r < R; r++)
    for (int c = 0; c < C; c++) sum = sum * 31 + grid[r][c];
  printf("%llu\n", sum % 1000000007);
  return 0;
}

// RUN: %{same} %s | FileCheck %s
// CHECK: fork in kernel.
// CHECK: fork in kernel_unsigned.
// CHECK: fork in kernel_values.
// CHECK: fork in kernel_whole_nest.
