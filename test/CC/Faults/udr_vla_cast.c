// RUN: %{runs} %s
// A combiner may use its variables in the size of a type.
#include <stdio.h>
struct M { int n; int v[4]; };
#pragma omp declare reduction(add : struct M : ((int (*)[omp_out.n])omp_out.v)[1][1] += ((int (*)[omp_in.n])omp_in.v)[1][1]) initializer(omp_priv = {omp_orig.n, {0}})
int main(void) {
  struct M s = {2, {0}};
#pragma omp parallel for reduction(add : s)
  for (int i = 0; i < 12; ++i) s.v[3]++;
  puts(s.v[3] == 12 ? "ok" : "bad");
}
