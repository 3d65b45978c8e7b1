// RUN: %{runs} %s
// A member of a constant stays an immediate operand in a task.
#include <stdio.h>
static const struct { int k; } c = {7};
int main(void) {
  int r = 0;
#pragma omp task shared(r)
  __asm__("" : "=r"(r) : "0"(c.k), "i"(c.k));
#pragma omp taskwait
  puts(r == 7 ? "ok" : "bad");
}
