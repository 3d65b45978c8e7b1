// RUN: %{runs} %s
// What only an inner construct privatises needs no clause under defaultmap(none).
#include <stdio.h>
int main(void) {
  int a[8], i, t, u[2];
#pragma omp target defaultmap(none) map(from : a)
#pragma omp parallel for
  for (i = 0; i < 8; ++i) a[i] = i;
#pragma omp target defaultmap(none) map(a)
  {
#pragma omp parallel for private(t, u)
    for (i = 0; i < 8; ++i) { u[1] = t = i; a[i] += t + u[1]; }
  }
  puts(a[7] == 21 ? "ok" : "bad");
}
