// RUN: %{runs} %s
// A conditional lastprivate sees a write that goes through libatomic.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int main(void) {
  double _Complex y = -1;
#pragma omp parallel for lastprivate(conditional : y)
  for (int i = 0; i < 1000; ++i) if (i == 3) {
#pragma omp atomic write
    y = i;
  }
  puts(y == 3 ? "ok" : "wrong");
}
