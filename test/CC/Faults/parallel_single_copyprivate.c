// RUN: %{runs} %s
// A combined single broadcasts a threadprivate variable.
#include <stdio.h>
static int tp;
#pragma omp threadprivate(tp)
int main(void) {
  int bad = 0;
#pragma omp parallel single copyprivate(tp)
  tp = 42;
#pragma omp parallel reduction(+ : bad)
  bad += tp != 42;
  if (bad) return printf("bad %d\n", bad), 1;
  puts("ok");
}
