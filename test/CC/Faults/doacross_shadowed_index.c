// RUN: %{runs} %s
// A sink names the loop's own index when a clause lists an outer variable of the same name.
#include <stdio.h>
int main(void) {
  int i, chain[40] = {1};
#pragma omp parallel for private(i) ordered(1) schedule(static, 1)
  for (int i = 1; i < 40; i++) {
#pragma omp ordered depend(sink : i - 1)
    chain[i] = chain[i - 1] + 2;
#pragma omp ordered depend(source)
  }
  puts(chain[39] == 79 ? "ok" : "wrong");
}
