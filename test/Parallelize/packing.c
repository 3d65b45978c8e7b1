// Operands that are packed, over several tiles and their ragged edges.
// RUN: %{same} %s | FileCheck %s
// RUN: frond-cc -O2 -fauto-parallel -Rpass=frond -c %s -o %t.o -Xclang -verify
// CHECK: fork in batches.
// CHECK: fork in in_place.
// CHECK: fork in two_operands.
#include <stdio.h>
#define KERNEL __attribute__((noinline))
enum { N = 301 };
static unsigned a[N][N], c[N][N];
static unsigned short narrow[3][N][N];

KERNEL void two_operands(int n, int depth) {
  for (int i = 0; i < n; i++) // expected-remark {{packed}}
    for (int j = 3; j <= i; j++)
      for (int k = 1; k < depth; k++) c[i][j] += a[j][k] * a[i][k] + a[j - 2][k + 1];
}

KERNEL void batches(size_t n, unsigned depth) {
  for (size_t i = 0; i < n; i++) // expected-remark {{packed}}
    for (size_t j = 0; j < n; j++)
      for (unsigned k = 0; k < depth; k++) c[i][j] += a[i][k] * narrow[2][n - 1 - j][k];
}

// Each step packs a column that the step before it wrote.
KERNEL void in_place(int n) {
  for (int k = 0; k < n; k++) // expected-remark {{packed}}
    for (int i = k + 1; i < n; i++)
      for (int j = k + 1; j <= i; j++) c[i][j] -= c[i][k] * c[j][k];
}

int main(void) {
  static volatile int n = N;
  for (unsigned i = 0, x = 1; i < N * N; i++)
    narrow[2][i / N][i % N] = a[i / N][i % N] = x = x * 1664525 + 1013904223;
  two_operands(n, n / 4), batches(n - 2, n / 7), in_place(n);
  unsigned long sum = 0;
  for (int i = 0; i < N * N; i++) sum = sum * 31 + c[i / N][i % N];
  printf("%lu\n", sum);
}
