// RUN: %{runs} %s
// An argument that must be constant stays so where its variable has a copy.
#include <stdio.h>
int main(void) {
  const int width = 4;
  int a[16] = {0};
#pragma omp task shared(a)
#pragma omp simd safelen(width) simdlen(width)
  for (int i = 4; i < 16; i++)
    a[i] = a[i - 4] + 1;
#pragma omp taskwait
  puts(a[15] == 3 ? "ok" : "wrong");
}
