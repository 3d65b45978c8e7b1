// RUN: %{runs} %s
// Deferred target regions that generate tasks may be repeated.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int main(void) {
  int bad = 0;
  for (int r = 0; r < 30; ++r) {
    int b = 0;
#pragma omp target map(tofrom : b) nowait
#pragma omp parallel num_threads(2)
#pragma omp single
    for (int i = 0; i < 100; ++i) {
#pragma omp task
#pragma omp atomic
      b += omp_get_level();
    }
#pragma omp taskwait
    bad += b != 100;
  }
  puts(bad ? "wrong" : "ok");
}
