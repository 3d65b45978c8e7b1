/* Checks a kernel whose two pointer arguments are disjoint, equal, shifted either way, or share just one element. */
#include <stdio.h>
enum { R = 400, C = 256, N = R * C };
static unsigned pool[2 * N + 8];

__attribute__((noinline)) void kernel(long rows, unsigned *to, const unsigned *from) {
  for (long r = 0; r < rows; r++)
    for (long c = 0; c < C; c++) to[r * C + c] = from[r * C + c] * 5 + (unsigned)r;
}

int main(void) {
  static volatile int at[][2] = {{N, 0}, {0, 0}, {1, 0}, {0, 3}, {C, 0}, {N - 1, 0}, {0, N - 1}};
  static volatile long rows = R;
  unsigned long long sum = 0;
  for (int k = 0; k < 2 * N + 8; k++) pool[k] = (unsigned)k * 2654435761u;
  for (int t = 0; t < 7; t++) {
    kernel(rows, pool + at[t][0], pool + at[t][1]);
    for (int k = 0; k < 2 * N + 8; k++) sum = sum * 31 + pool[k];
  }
  printf("%llu\n", sum % 1000000007);
  return 0;
}

// RUN: %{same} %s | FileCheck %s
// CHECK: fork in kernel.
