// RUN: %{runs} %s
// A deferred target region has its own copy of the pointer to a reduced section.
#include <stdio.h>
int main(void) {
  static long rows[4][2];
#pragma omp parallel
#pragma omp single
  {
    long *p;
    for (int k = 0; k < 4; ++k) {
      p = rows[k];
#pragma omp target simd reduction(+ : p[0:2]) map(tofrom : p[0:2]) nowait
      for (int i = 0; i < 100; ++i) p[i & 1] += 1;
    }
#pragma omp taskwait
  }
  for (int k = 0; k < 4; ++k)
    if (rows[k][0] != 50) return printf("%ld %ld %ld %ld\n", rows[0][0], rows[1][0], rows[2][0], rows[3][0]), 1;
  puts("ok");
}
