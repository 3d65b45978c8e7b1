// A scaled transposition, with unsigned indices.
#include "Timer.h"

__attribute__((noinline)) void transpose(unsigned rows, unsigned columns, const float *in,
                                         float *out) {
  for (unsigned r = 0; r < rows; r++)
    for (unsigned c = 0; c < columns; c++) out[c * rows + r] = 0.5f * in[r * columns + c];
}

int main(void) {
  static volatile unsigned rows = 3000, columns = 2048;
  float *a = INPUT(float, rows * columns), *b = INPUT(float, rows * columns);
  double start = now();
  for (int round = 0; round < 5; round++)
    transpose(rows, columns, a, b), transpose(columns, rows, b, a);
  report(start, a, rows * columns * sizeof(float));
}
