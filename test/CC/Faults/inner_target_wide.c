// RUN: %{runs} %s
// An inner target leaf copies a wide integer, as it does any scalar.
#include <stdio.h>
int main(void) {
  _BitInt(200) w = 1; int k = 1;
#pragma omp parallel target num_threads(1)
  { w = 2; k = 2; }
  puts(w == 1 && k == 1 ? "ok" : "bad");
}
