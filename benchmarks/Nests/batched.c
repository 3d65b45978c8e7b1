// Many integer products, indexed flat, each with its sum in a scalar.
#include "Timer.h"

__attribute__((noinline)) void multiply(int batch, int n, const int *left,
                                        const int *right, int *out) {
  for (int b = 0; b < batch; b++)
    for (int row = 0; row < n; row++)
      for (int column = 0; column < n; column++) {
        int sum = 0;
        for (int k = 0; k < n; k++)
          sum += left[(b * n + row) * n + k] * right[(b * n + k) * n + column];
        out[(b * n + row) * n + column] = sum >> 3;
      }
}

int main(void) {
  static volatile int batch = 8, n = 500;
  int size = batch * n * n, *data = calloc(3 * size, sizeof(int));
  for (int i = 0; i < 3 * size; i++) data[i] = i % 23 - 9;
  double start = now();
  multiply(batch, n, data, data + size, data + 2 * size);
  report(start, data + 2 * size, size * sizeof(int));
}
