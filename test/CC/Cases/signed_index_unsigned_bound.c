// RUN: %{runs} %s -Wno-sign-compare
/* Checks that a signed index tested against an unsigned bound gives the iteration count of the C comparison. */
#include <stdio.h>

static int trial(int first, unsigned limit) {
  int got = 0, want = 0;
#pragma omp parallel for reduction(+ : got)
  for (int k = first; k < limit; k++) got++;
  for (int k = first; k < limit; k++) want++;
  if (got != want) printf("first=%d limit=%u: %d iterations, want %d\n", first, limit, got, want);
  return got != want;
}

int main(void) {
  if (trial(2, 33u) | trial(-6, 33u) | trial(-40, 0u - 15u)) return 1;
  puts("ok");
  return 0;
}
