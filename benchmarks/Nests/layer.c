// A convolution layer: six loops, flat indices, and a sum through three of them.
#include "Timer.h"

__attribute__((noinline)) void convolve(int outs, int ins, int height, int width, int size,
                                        const float *in, const float *weights, float *out) {
  int rows = height - size + 1, columns = width - size + 1;
  for (int o = 0; o < outs; o++)
    for (int y = 0; y < rows; y++)
      for (int x = 0; x < columns; x++) {
        float sum = 0;
        for (int c = 0; c < ins; c++)
          for (int v = 0; v < size; v++)
            for (int u = 0; u < size; u++)
              sum += in[(c * height + y + v) * width + x + u] *
                     weights[((o * ins + c) * size + v) * size + u];
        out[(o * rows + y) * columns + x] = sum;
      }
}

int main(void) {
  static volatile int planes = 32, side = 130, size = 5;
  int n = planes * side * side;
  float *in = INPUT(float, n), *weights = INPUT(float, n), *out = INPUT(float, n);
  double start = now();
  convolve(planes, planes, side, side, size, in, weights, out);
  report(start, out, n * sizeof(float));
}
