// The original loops run, and nothing forks, unless the check holds.
// RUN: %{same} %s | FileCheck %s --implicit-check-not=fork
// CHECK: fork in control.
// CHECK: fork in main.
// CHECK: fork in roots.
#include <errno.h>
#include <math.h>
#include <stdio.h>
enum { N = 500 };
static unsigned pool[3 * N * N];
static double table[N][N];

#define KERNEL(name)                                                           \
  __attribute__((noinline)) void name(int n, int length, unsigned *to,         \
                                      unsigned *from) {                        \
    for (int i = 0; i < n; i++)                                                \
      for (int j = 0; j < n; j++)                                              \
        to[i * length + j] += from[i * length + j] * 3 + i;                    \
  }
KERNEL(control)
KERNEL(small)
KERNEL(overlapping)
KERNEL(short_rows)
KERNEL(in_region)

__attribute__((noinline)) void wrapping(int n) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) pool[(signed char)i * N + 128 * N + j] += i;
}

// A root that fails on another thread must set the errno of this one.
__attribute__((noinline)) void roots(int n) {
  for (int i = 0; i < n; i++) {
    table[i][0] = sqrt(n - 2.5 - i) > 0;
    for (int j = 1; j < n; j++) table[i][j] += table[i][0] + j;
  }
}

// The wavefronts of so few tiles are too short.
__attribute__((noinline)) void one_tile(int steps, int n) {
  for (int t = 0; t < steps; t++)
    for (int i = 1; i < n; i++)
      for (int j = 1; j < n; j++)
        table[i][j] = (table[i - 1][j] + table[i][j - 1] + table[i + 1][j + 1]) / 3;
}

int main(void) {
  static volatile int n = N;
  // Nor may the start of the runtime change errno.
  errno = EPERM;
  control(n, n, pool, pool + N * N);
  printf("%d\n", errno);
  small(n / 50, n, pool, pool + N * N);
  overlapping(n, n, pool + N * N - 1, pool);
  short_rows(n, n - 1, pool, pool + N * N);
  wrapping(n);
  one_tile(n / 20, n / 10);
#pragma omp parallel num_threads(2)
#pragma omp single
  in_region(n, n, pool + N * N, pool);
  errno = 0;
  roots(n);
  unsigned long sum = errno == EDOM;
  for (int i = 0; i < 3 * N * N; i++) sum = sum * 31 + pool[i];
  printf("%lu %g\n", sum, table[7][9]);
}
