/* Checks a parallel nest whose body has data-dependent branches, which either merge into one value or only store. */
#include <stdio.h>
enum { N = 480 };
static int level[N][N], kept[N][N], spilled[N][N];

__attribute__((noinline)) void kernel(int n, int cut) {
  for (int r = 0; r < n; r++)
    for (int c = 0; c < N; c++) {
      int v = level[r][c];
      if (v > cut) {
        spilled[r][c] += v - cut;
        v = cut;
      } else if (v % 3 == 0) {
        level[r][c] = v + r;
        v = -v;
      }
      kept[r][c] += v;
    }
}

__attribute__((noinline)) void kernel_stores(int n, int cut) {
  for (int r = 0; r < n; r++)
    for (int c = 0; c < N; c++)
      if (level[r][c] > cut) spilled[r][c] += kept[r][c] / 2 + r;
}

int main(void) {
  static volatile int size = N, cuts[] = {600, 90};
  for (int r = 0; r < N; r++)
    for (int c = 0; c < N; c++) level[r][c] = (r * 89 + c * 31) % 1009;
  for (int t = 0; t < 2; t++) {
    kernel(size, cuts[t]);
    kernel_stores(size, cuts[t]);
  }
  unsigned long long sum = 0;
  for (int r = 0; r < N; r++)
    for (int c = 0; c < N; c++) sum = sum * 31 + (unsigned)(level[r][c] + 3 * kept[r][c] + 5 * spilled[r][c]);
  printf("%llu\n", sum % 1000000007);
  return 0;
}

// RUN: %{same} %s | FileCheck %s
// CHECK: fork in kernel.
// CHECK: fork in kernel_stores.
