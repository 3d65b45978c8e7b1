// RUN: %{runs} %s
// A declare-target variable is not copied by an inner target leaf.
#include <stdio.h>
int g;
#pragma omp declare target enter(g)
int main(void) {
#pragma omp parallel target num_threads(1)
  g = 1;
#pragma omp target update from(g)
  puts(g ? "ok" : "bad");
}
