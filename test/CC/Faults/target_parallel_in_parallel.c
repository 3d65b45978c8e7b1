// RUN: %{runs} %s
// A team in a target region is not nested in the team around that.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int main(void) {
  int a = 0, b = 0;
#pragma omp parallel num_threads(2)
#pragma omp single
  {
#pragma omp target parallel num_threads(2) reduction(+ : a)
    a += 1;
#pragma omp target parallel num_threads(2) reduction(+ : b)
    b += omp_get_level();
  }
  if (a == 2 && b == 2) puts("ok"); else printf("%d %d\n", a, b);
}
