// RUN: %{runs} %s
// The team of a target region shares the region's copy of a scalar.
#include <stdio.h>
int main(void) {
  int y = 1, seen = 0;
#pragma omp target parallel shared(y) map(seen)
  {
#pragma omp masked
    y += 1;
#pragma omp barrier
#pragma omp single
    seen = y;
  }
  puts(seen == 2 && y == 1 ? "ok" : "wrong");
}
