/* Escape times in fixed point, a dynamic chunk for each pixel. */
#define SIZE 500
#include "shape.h"

static short *image;

static void prepare(int size) { NEW(image, size * size); }

static uint64_t run(int size) {
  uint64_t sum = 0;
#pragma omp parallel for collapse(2) schedule(dynamic) reduction(+ : sum)
  for (int row = 0; row < size; row++)
    for (int column = 0; column < size; column++) {
      long re = (column * 4L << 20) / size - (2 << 20), im = (row * 4L << 20) / size - (2 << 20);
      long x = 0, y = 0;
      int k = 0;
      for (; k < 64 && x * x + y * y < 4L << 40; k++) {
        long t = ((x * x - y * y) >> 20) + re;
        y = (x * y >> 19) + im, x = t;
      }
      sum += image[row * size + column] = k;
    }
  return sum;
}
