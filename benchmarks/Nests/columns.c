// Statistics of each column of a table, which the source walks downwards.
#include "Timer.h"

__attribute__((noinline)) void standardize(int rows, int columns, double *table) {
  for (int c = 0; c < columns; c++) {
    double sum = 0, top = 1;
    for (int r = 0; r < rows; r++) {
      double value = table[r * columns + c];
      sum += value;
      if (value > top) top = value;
    }
    for (int r = 0; r < rows; r++)
      table[r * columns + c] = (table[r * columns + c] - sum / rows) / top;
  }
}

int main(void) {
  static volatile int n = 2000;
  double *table = INPUT(double, n * n);
  double start = now();
  for (int round = 0; round < 10; round++) standardize(n, n, table);
  report(start, table, n * n * sizeof(double));
}
