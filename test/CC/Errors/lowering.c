// What only the lowering can see is reported at the directive too.
// RUN: rm -f %t.o && not frond-cc -c %s -o %t.o 2>&1 | FileCheck %s && not test -e %t.o
void f(int n) {
#pragma omp for ordered(1)
  for (int i = 0; i < n; i++) {
// CHECK: lowering.c:[[@LINE+1]]:13: error: 'n - 1' must be 'i'
#pragma omp ordered doacross(sink : n - 1)
  }
}
