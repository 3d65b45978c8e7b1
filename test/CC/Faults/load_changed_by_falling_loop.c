// RUN: %{runs} %s
// A loop that counts down changes an element that every iteration reads.
#include <stdio.h>
int m[2][9];
__attribute__((noinline)) void sweep(unsigned n, unsigned pivot) {
#pragma omp parallel for num_threads(2)
  for (int r = 0; r < 2; r++) {
    int *row = m[r];
    for (unsigned i = n; i-- > 0;)
      row[i] += row[pivot] + i;
  }
}
int main(void) {
  volatile unsigned n = 9, pivot = 5;
  sweep(n, pivot);
  /* row[5] becomes 5 at i = 5, so row[0] = 0 + 5 + 0. */
  if (m[0][0] == 5 && m[1][0] == 5)
    puts("ok");
  else
    printf("m[0][0] = %d\n", m[0][0]);
}
