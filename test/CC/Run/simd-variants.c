// A call of a vector variant keeps its place among a loop's other accesses.
// RUN: %{runs} %s
#include "check.h"

enum { N = 256 };
static int x[2 * N + 4], z[N];

#pragma omp declare simd simdlen(4) notinbranch
__attribute__((noinline)) int peek(int at) { return x[at]; }

__attribute__((noinline)) void forward(int n) {
#pragma omp simd simdlen(4)
  for (int i = 0; i < n; i++) {
    x[2 * i + 2] = i + 1;
    z[i] = peek(2 * i);
    x[2 * i + 3] = 1;
  }
}

// The inner loop is unrolled, and the outer one has made no promise.
__attribute__((noinline)) void outer(int n) {
#pragma omp masked
  for (int j = 0; j < n; j++)
#pragma omp simd
    for (int i = 0; i < 1; i++)
      x[j + 1] = peek(j) + 1;
}

int main(void) {
  forward(N);
  for (int i = 0; i < N; i++)
    CHECK(z[i] == i);
  outer(N);
  CHECK(x[N] == N);
  puts("ok");
}
