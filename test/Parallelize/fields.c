// Bounds and arrays that the nest loads, and might change.
// RUN: %{same} %s | FileCheck %s --implicit-check-not=fork
// CHECK: fork in from_fields.
// CHECK: fork in from_globals.
// CHECK: fork in triangle.
// A nest that is declined gets its loads back.
// RUN: clang -O2 -Xclang -disable-llvm-passes -S -emit-llvm %s -o - \
// RUN:   | opt -passes='function(sroa,simplifycfg)' -o %t.bc
// RUN: %{parallelize} -frond-isl-quota=500 %t.bc -S | diff - <(opt %t.bc -S)
#include <stdio.h>
enum { N = 400 };
struct grid { int rows, columns, *cells; };
static int pool[3 * N * N];
int side, *cells;

#define KERNEL(name)                                                           \
  __attribute__((noinline)) void name(struct grid *to, struct grid *from) {    \
    for (int i = 0; i < to->rows; i++)                                         \
      for (int j = 0; j < to->columns / 2 * 2; j++)                            \
        to->cells[i * to->columns + j] = from->cells[j * from->columns + i] + 7; \
  }
KERNEL(from_fields)
KERNEL(never_reached)

__attribute__((noinline)) void own_bound(const int *n, int *to) {
  for (int i = 0; i < *n; i++)
    for (int j = 0; j < N; j++) to[i * N + j] = 99 + j % 2;
}

__attribute__((noinline)) void from_globals(void) {
  for (int i = 0; i < side; i++)
    for (int j = 0; j < side; j++) cells[i * side + j] += i - j;
}

// The first iteration loads nothing from the grid.
__attribute__((noinline)) void triangle(int n, struct grid *g) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i; j++) g->cells[i * g->columns + j] ^= j;
}

int main(void) {
  static volatile int n = N, none = 0;
  static struct grid *volatile null;
  struct grid a = {n, n, pool}, b = {n, n, pool + N * N}, empty = {n, none, pool};
  side = n, cells = b.cells;
  from_globals(), from_fields(&a, &b), triangle(n, &a);
  never_reached(&empty, null), triangle(none + 1, null);
  int *last = pool + 2 * N * N;
  last[150 * N] = n;
  own_bound(last + 150 * N, last);
  unsigned long sum = 0;
  for (int i = 0; i < 3 * N * N; i++) sum = sum * 31 + pool[i];
  printf("%lu\n", sum);
}
