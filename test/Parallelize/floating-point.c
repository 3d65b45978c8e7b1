// A nest rounds, raises flags and traps as it does on one thread.
// RUN: %{same} %s | FileCheck %s --implicit-check-not=fork
// RUN: env KMP_INHERIT_FP_CONTROL=false OMP_NUM_THREADS=3 %t | diff %t.wanted -
// CHECK: fork in divide.
// CHECK: fork in extended.
// CHECK: fork in roots.
#define _GNU_SOURCE
#include "Inputs/nest.h"
#include <errno.h>
#include <fenv.h>
#include <float.h>
#include <math.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>
NEST(divide)
NEST(trapping)
static Table table;
long double wide[N][N];

__attribute__((noinline)) void extended(void) {
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++)
      wide[i][j] *= 4;
}

__attribute__((noinline)) void roots(void) {
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++)
      table[i][j] = sqrt(table[i][j]);
}

static void report(void) {
  printf("flags %x, errno %d\n", fetestexcept(FE_ALL_EXCEPT), errno);
  feclearexcept(FE_ALL_EXCEPT);
  memset(table, 0, sizeof table);
  errno = 0;
}

static void trapped(int signal) { _exit(signal != SIGFPE || gettid() != getpid()); }

int main(void) {
  static volatile double half = 0.5, three = 3, zero = 0;
  divide(table, half);
  report();
  // The last row is a worker's.
  table[N - 1][7] = DBL_MAX;
  feraiseexcept(FE_DIVBYZERO);
  divide(table, half);
  report();
  divide(table, half);
  report();
  wide[N - 1][7] = LDBL_MAX;
  extended();
  report();
  table[N - 1][7] = NAN;
  roots();
  report();
  table[N - 1][7] = -1;
  roots();
  report();

  static const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TONEAREST};
  for (int i = 0; i < 3; i++) {
    fesetround(modes[i]);
    printf("%a %d\n", divide(table, three), fegetround() == modes[i]);
    report();
  }

  fflush(stdout);
  signal(SIGFPE, trapped);
  if (feenableexcept(FE_DIVBYZERO) != -1)
    trapping(table, zero);
}
