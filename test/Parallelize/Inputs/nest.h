/* A nest that forks, for the tests of what a program can notice. */
#include <stdio.h>
#include <stdlib.h>
enum { N = 500 };
typedef double Table[N][N];

#define NEST(name)                                                             \
  __attribute__((noinline)) double name(Table table, double divisor) {         \
    for (int i = 0; i < N; i++)                                                \
      for (int j = 0; j < N; j++)                                              \
        table[i][j] = (table[i][j] + i) / divisor;                             \
    return table[N - 1][N - 1];                                                \
  }
