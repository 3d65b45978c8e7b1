// Subscripts that are not plainly affine.
// RUN: %{same} %s | FileCheck %s
// CHECK: fork in looked_up.
// CHECK: fork in periodic.
// CHECK: fork in planes.
// CHECK: fork in red_black.
#include <stdio.h>
#define KERNEL __attribute__((noinline))
enum { N = 400 };
static unsigned first[N * N], second[N * N];

KERNEL void looked_up(int n, const unsigned char *in, const unsigned *table, unsigned *out) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) out[i * n + j] += table[in[i * n + j]];
}

KERNEL void periodic(int n, const unsigned *in, unsigned *out) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) out[i * n + j] += in[(i + n - 1) % n * n + (j + 1) % n];
}

KERNEL void planes(int count, int n, int margin, unsigned *out) {
  int side = n - margin + 1;
  for (int p = 0; p < count; p++)
    for (int i = 0; i < side; i++)
      for (int j = 0; j < side / 2; j++) out[(p * side + i) * (side / 2) + j] *= p + 3;
}

KERNEL void red_black(int n, unsigned *a) {
  for (int color = 0; color < 2; color++)
    for (int i = 1; i < n - 1; i++)
      for (int j = 1 + (i + color) % 2; j < n - 1; j += 2)
        a[i * n + j] += a[i * n + j - 1] + a[i * n + j + 1] * a[(i - 1) * n + j];
}

int main(void) {
  static volatile int n = N;
  for (unsigned i = 0, x = 1; i < N * N; i++) first[i] = x = x * 1664525 + 1013904223;
  looked_up(n, (unsigned char *)first, first, second), periodic(n, first, second);
  planes(n / 50, n / 2, n / 100, second), red_black(n, second);
  unsigned long sum = 0;
  for (int i = 0; i < N * N; i++) sum = sum * 31 + second[i];
  printf("%lu\n", sum);
}
