// RUN: %{runs} %s
// The operand of an atomic update may take the address of the location, or name it where it is not evaluated.
#include <stdio.h>
static int bins[4];
static int index_of(const int *p) { return p - bins; }
#define HALF(x) _Generic((x), int: 1, default: 0.5)
int main(void) {
#pragma omp parallel for
  for (int i = 0; i < 40; i++) {
#pragma omp atomic
    bins[i % 4] += index_of(&bins[i % 4]);
#pragma omp atomic
    bins[i % 4] += HALF(bins[i % 4]);
  }
  puts(bins[0] == 10 && bins[3] == 40 ? "ok" : "wrong");
}
