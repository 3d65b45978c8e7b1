// A product of matrices whose sizes and data are fields of structures.
#include "Timer.h"

struct matrix {
  size_t rows, columns;
  double *data;
};

__attribute__((noinline)) void multiply(const struct matrix *a, const struct matrix *b,
                                        struct matrix *c) {
  for (size_t i = 0; i < a->rows; i++)
    for (size_t j = 0; j < b->columns; j++) {
      double sum = 0;
      for (size_t k = 0; k < a->columns; k++)
        sum += a->data[i * a->columns + k] * b->data[k * b->columns + j];
      c->data[i * c->columns + j] = sum;
    }
}

int main(void) {
  static volatile size_t n = 700;
  struct matrix a = {n, n, INPUT(double, n * n)}, b = {n, n, INPUT(double, n * n)},
                c = {n, n, INPUT(double, n * n)};
  double start = now();
  multiply(&a, &b, &c);
  report(start, c.data, n * n * sizeof(double));
}
