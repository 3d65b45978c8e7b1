// RUN: %{runs} %s
// A clause of atomic whose argument is false counts as absent.
#include <stdio.h>
int main(void) {
  int x = 0, v;
#pragma omp atomic capture(0)
  x += 1;
#pragma omp atomic compare(0)
  x += 1;
#pragma omp atomic write(0)
  x += 1;
#pragma omp atomic read(0)
  x += 1;
#pragma omp atomic read(1)
  v = x;
  puts(v == 4 ? "ok" : "bad");
}
