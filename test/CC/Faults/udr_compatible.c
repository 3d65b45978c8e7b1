// RUN: %{runs} %s
// A declared reduction applies to compatible types.
#include <stdio.h>
enum E { A, B };
#pragma omp declare reduction(any : unsigned : omp_out |= omp_in)
int main(void) {
  enum E e = A;
#pragma omp parallel for reduction(any : e)
  for (int i = 0; i < 8; ++i) e |= B;
  puts(e == B ? "ok" : "bad");
}
