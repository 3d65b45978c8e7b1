// RUN: %{runs} %s
// A pointer that is given a shape is a locator for depend.
#include <stdio.h>
int main(void) {
  int cells[6] = {1}, *flat = cells, rows = 2;
#pragma omp parallel
#pragma omp single
  {
#pragma omp task depend(out : ([rows][3])flat)
    flat[0] += 2;
#pragma omp task depend(inout : ([rows][3])flat)
    flat[0] *= 5;
  }
  puts(cells[0] == 15 ? "ok" : "wrong");
}
