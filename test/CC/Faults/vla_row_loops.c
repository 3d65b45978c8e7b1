// RUN: %{runs} %s
// The size of a VLA is that of where its type was spelled, in any loop over rows.
#include <stdio.h>
__attribute__((noinline)) static int one(void) { return 1; }
int main(void) {
  volatile int vn = 5;
  int n = vn, s = 0, a[6][n], (*q)[n];
#pragma omp parallel
#pragma omp masked taskloop
  for (int (*p)[n] = a; p < a + 6; ++p) (*p)[0] = sizeof *p;
#pragma omp parallel for firstprivate(n)
  for (int (*p)[n] = a; p < a + 6 * one(); ++p) (*p)[n - 1] = sizeof *p;
#pragma omp parallel for firstprivate(n) reduction(+ : s)
  for (q = (int (*)[n])a; q < (int (*)[n])a + 6 * one(); ++q) s += n;
#pragma omp parallel
#pragma omp masked taskloop reduction(+ : s)
  for (q = (int (*)[n])a; q < (int (*)[n])a + 6; ++q) s += n;
#pragma omp parallel firstprivate(n)
#pragma omp for reduction(+ : s)
  for (q = a; q < a + 6; ++q) s += n;
#pragma omp parallel for default(none) shared(a) reduction(+ : s)
  for (q = a; q < a + 6; ++q) s += 5;
  int (*rows[2])[n];
#pragma omp parallel
#pragma omp masked taskloop reduction(+ : s)
  for (int (**p)[n] = rows; p < rows + 2; ++p) s += sizeof **p;
  puts(a[5][0] == 20 && a[5][4] == 20 && s == 160 ? "ok" : "bad");
}
