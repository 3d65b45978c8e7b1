// RUN: %{runs} %s
// A compiler's own unrolling hint may stand between a loop directive and its loop.
#include <stdio.h>
int main(void) {
  int a[64], sum = 0;
#pragma omp parallel for
#pragma unroll 2
  for (int i = 0; i < 64; i++)
    a[i] = i;
#pragma omp simd reduction(+ : sum)
#pragma unroll 4
  for (int i = 0; i < 64; i++)
    sum += a[i];
  puts(sum == 2016 ? "ok" : "wrong");
}
