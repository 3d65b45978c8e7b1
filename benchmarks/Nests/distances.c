// Squared distances between all pairs of two sets of points.
#include "Timer.h"

__attribute__((noinline)) void measure(long n, long dims, const float *first,
                                       const float *second, float *out) {
  for (long a = 0; a < n; a++)
    for (long b = 0; b < n; b++) {
      float sum = 0;
      for (long d = 0; d < dims; d++) {
        float gap = first[a * dims + d] - second[b * dims + d];
        sum += gap * gap;
      }
      out[a * n + b] = sum;
    }
}

int main(void) {
  static volatile long n = 1800, dims = 200;
  long size = n * n;
  float *data = calloc(3 * size, sizeof(float));
  for (long i = 0; i < 3 * size; i++) data[i] = (float)(i % 29) / 3;
  double start = now();
  measure(n, dims, data, data + size, data + 2 * size);
  report(start, data + 2 * size, size * sizeof(float));
}
