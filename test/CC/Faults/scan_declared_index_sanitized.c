// RUN: %{runs} %s -fsanitize=undefined -fno-sanitize-recover=all
// The scan phase sees the loop's own index, also when the program is built with -fsanitize=undefined.
#include <stdio.h>
int main(void) {
  int out[100] = {0}, run = 0;
#pragma omp parallel for reduction(inscan, + : run)
  for (int i = 0; i < 100; i++) {
    run += i;
#pragma omp scan inclusive(run)
    out[i] = run;
  }
  puts(out[10] == 55 && out[99] == 4950 ? "ok" : "wrong");
}
