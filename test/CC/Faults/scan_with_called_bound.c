// RUN: %{runs} %s
// A scan in a combined loop sees the loop's own index when the bound calls a function.
#include <stdio.h>
__attribute__((noinline)) static int length(void) { return 100; }
int main(void) {
  int out[100] = {0}, run = 0;
#pragma omp parallel for reduction(inscan, + : run)
  for (int i = 0; i < length(); i++) {
    run += i;
#pragma omp scan inclusive(run)
    out[i] = run;
  }
  puts(out[10] == 55 && out[99] == 4950 ? "ok" : "wrong");
}
