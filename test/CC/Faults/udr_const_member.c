// RUN: %{runs} %s
// The initializer of a declared reduction may set a const member.
#include <stdio.h>
struct S { const int k; int v; };
static struct S make(int k) { return (struct S){k, 0}; }
#pragma omp declare reduction(add : struct S : omp_out.v += omp_in.v) initializer(omp_priv = {2, 0})
#pragma omp declare reduction(sum : struct S : omp_out.v += omp_in.v) initializer(omp_priv = make(omp_orig.k))
int main(void) {
  struct S s = {2, 0}, t = {3, 0};
#pragma omp parallel for reduction(add : s) reduction(sum : t)
  for (int i = 0; i < 10; ++i) s.v += s.k, t.v += t.k;
  puts(s.v == 20 && t.v == 30 ? "ok" : "bad");
}
