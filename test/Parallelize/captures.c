// Each kind of value that a subfunction must be given.
// RUN: %{same} %s | FileCheck %s
// After the pass alone, the dominator trees and the loops are sound.
// RUN: clang -O2 -Xclang -disable-llvm-passes -S -emit-llvm %s -o - \
// RUN:   | opt -passes='function(sroa,simplifycfg)' \
// RUN:   | %{parallelize},'function(verify<domtree>,verify<loops>)' -S \
// RUN:   | FileCheck %s --check-prefix=IR
// IR-COUNT-9: define internal void @{{.*}}.omp_parallel
#include <stdio.h>
#include <string.h>
#define KERNEL __attribute__((noinline))
enum { N = 400 };
static unsigned grid[N][N], other[N][N], marks[N];

// CHECK: fork in an_alloca.
KERNEL void an_alloca(int n) {
  unsigned local[N];
  for (int j = 0; j < N; j++) local[j] = marks[j] * 3;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) grid[i][j] += local[j];
}

// CHECK: fork in an_argument.
KERNEL void an_argument(int n, float scale, unsigned (*to)[N]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) to[i][j] += (unsigned)(scale * (float)j);
}

// CHECK: fork in an_earlier_counter.
KERNEL void an_earlier_counter(int n) {
  int last = 0;
  while (marks[last] != 7) last++;
  for (int i = 0; i < n; i++)
    for (int j = last; j < n; j++) grid[i][j] += other[i][j - last] + last;
}

// CHECK: fork in an_outer_iterator.
KERNEL void an_outer_iterator(int n) {
  for (int t = 0; t < 3; t++) {
    for (int i = 1; i < n; i++)
      for (int j = 0; j < n; j++) other[i][j] = grid[i - 1][j] + t;
    for (int i = 1; i < n; i++)
      for (int j = 0; j < n; j++) grid[i][j] ^= other[i - 1][j] * t;
  }
}

// CHECK: fork in row_length.
KERNEL void row_length(int n, int length, unsigned *flat) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) flat[i * (length + 1) + j] += i;
}

// CHECK: fork in scalar_on_the_heap.
KERNEL void scalar_on_the_heap(int n) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      unsigned sum = i;
      for (int k = 0; k < 9; k++) sum += grid[i][k] * grid[k][j];
      other[i][j] = sum;
    }
}

// CHECK: fork in with_memset.
KERNEL void with_memset(int n) {
  for (int i = 0; i < n; i++) {
    memset(other[i], i, 20 * sizeof(unsigned));
    for (int j = 0; j < n; j++) grid[i][j] += other[i][j];
  }
}

int main(void) {
  static volatile int n = N - 3;
  for (int j = 0; j < N; j++) marks[j] = 30 - j;
  an_alloca(n), an_argument(n, 1.5f, other), an_earlier_counter(n);
  an_outer_iterator(n), row_length(n, n + 2, grid[0]), scalar_on_the_heap(n);
  with_memset(n);
  unsigned long sum = 0;
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) sum = sum * 31 + grid[i][j] + 3 * other[i][j];
  printf("%lu\n", sum);
}
