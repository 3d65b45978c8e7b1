// RUN: %{runs} %s
// A macro that reads atomically may give a bound of a taskloop and of a combined loop.
#include <stdio.h>
#define FETCH(x) ({ int v_; _Pragma("omp atomic read") v_ = (x); v_; })
static int queued = 12;
int main(void) {
  int turns = 0;
#pragma omp parallel
#pragma omp single
#pragma omp taskloop reduction(+ : turns)
  for (int i = 0; i < FETCH(queued); i++)
    turns++;
#pragma omp parallel for reduction(+ : turns)
  for (int i = FETCH(queued); i > 0; i--)
    turns++;
  puts(turns == 24 ? "ok" : "wrong");
}
