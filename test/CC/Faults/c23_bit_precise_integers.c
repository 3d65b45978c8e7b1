// RUN: %{runs} %s -std=gnu23
// Bit-precise integers of odd widths serve as loop indices and reduction variables.
#include <stdio.h>
int main(void) {
  unsigned _BitInt(12) wrapped = 0;
  _BitInt(40) most = -5;
  int turns = 0;
#pragma omp parallel for reduction(+ : wrapped) reduction(max : most)
  for (int i = 0; i < 100; i++) {
    wrapped += i;
    if (-i - 2 > most) most = -i - 2;
  }
#pragma omp parallel for reduction(+ : turns)
  for (_BitInt(9) i = -100; i < 100; i += 2)
    turns++;
  puts(wrapped == 4950 % 4096 && most == -2 && turns == 100 ? "ok" : "wrong");
}
