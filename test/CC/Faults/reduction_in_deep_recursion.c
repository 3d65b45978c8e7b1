// RUN: %{runs} %s
// A reduction adds little to the frame of a function that recurses 10,000 deep.
#include <stdio.h>
static double w[64];
__attribute__((noinline)) double visit(int depth, int n) {
  double s = 0;
#pragma omp parallel for reduction(+ : s) if (n > 10000)
  for (int i = 0; i < n; i++)
    s += w[i] + 1;
  return depth ? s + 0.5 * visit(depth - 1, n) : s;
}
int main(void) { puts(visit(10000, 4) == 8 ? "ok" : "wrong"); }
