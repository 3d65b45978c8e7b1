// RUN: %{runs} %s
// A statement expression works as a coefficient and as the start of a section.
#include <stdio.h>
#define MIN(a, b) ({ __typeof__(a) a_ = (a), b_ = (b); a_ < b_ ? a_ : b_; })
__attribute__((noinline)) static int three(void) { return 3; }
int main(void) {
  volatile int vn = 5;
  int n = vn, s = 0, h[8] = {0}, m[5][8] = {{0}};
#pragma omp parallel
#pragma omp masked taskloop reduction(+ : s) collapse(2)
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < i * MIN(n, 2) + 1; ++j) s++;
#pragma omp parallel for reduction(+ : h[MIN(n, 3):])
  for (int i = 0; i < 10; ++i) h[3 + i % 5]++;
#pragma omp parallel for reduction(+ : h[MIN(n, three()):])
  for (int i = 0; i < 10; ++i) h[3 + i % 5]++;
#pragma omp parallel for reduction(+ : m[MIN(n, 3):])
  for (int i = 0; i < 10; ++i) m[3 + i % 2][7]++;
#pragma omp parallel for reduction(+ : m[1][MIN(n, 3):])
  for (int i = 0; i < 10; ++i) m[1][3 + i % 5]++;
  puts(s == 25 && h[3] == 4 && h[7] == 4 && m[4][7] == 5 && m[1][7] == 2 ? "ok" : "bad");
}
