// The scope of a variable-length array may reach across a scan directive.
// RUN: %{runs} %s
#include "check.h"

enum { N = 20000 };
static long out[N];

int main(void) {
  volatile int length = 4000;
  long run = 0;
#pragma omp parallel for reduction(inscan, + : run)
  for (int i = 0; i < N; i++) {
    volatile long scratch[length];
    scratch[1] = run;
    out[i] = scratch[1];
#pragma omp scan exclusive(run)
    run += i;
  }
  CHECK(out[100] == 4950);

  run = 0;
#pragma omp simd reduction(inscan, + : run)
  for (int i = 0; i < N; i++) {
    volatile long before[length];
    before[1] = i;
    run += before[1];
#pragma omp scan inclusive(run)
    volatile long after[length];
    after[1] = run;
    out[i] = after[1];
  }
  CHECK(out[100] == 5050);
  puts("ok");
}
