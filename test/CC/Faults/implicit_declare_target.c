// RUN: %{runs} %s
// What the initializer of a declare-target variable names is on the device too.
#include <stdio.h>
int x;
int *px = &x;
#pragma omp declare target enter(px)
int main(void) {
  int r = 0;
#pragma omp target map(from : r)
  { x = 5; r = *px; }
  printf(r == 5 ? "ok\n" : "bad %d\n", r);
}
