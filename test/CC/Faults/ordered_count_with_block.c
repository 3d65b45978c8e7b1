// RUN: %{runs} %s
// Since 5.2, ordered(1) also serves an ordered block.
#include <stdio.h>
int main(void) {
  int next = 0, bad = 0;
#pragma omp parallel for ordered(1) schedule(dynamic)
  for (int i = 0; i < 100; ++i) {
#pragma omp ordered
    bad |= next++ != i;
  }
  puts(bad ? "wrong" : "ok");
}
