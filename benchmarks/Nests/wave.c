// A stencil in three dimensions, whose grids swap in each step.
#include "Timer.h"

#define AT(z, y, x) (((z) * ny + (y)) * nx + (x))

__attribute__((noinline)) void propagate(int steps, size_t nz, size_t ny, size_t nx,
                                         float *before, float *current) {
  for (int t = 0; t < steps; t++) {
    for (size_t z = 1; z < nz - 1; z++)
      for (size_t y = 1; y < ny - 1; y++)
        for (size_t x = 1; x < nx - 1; x++)
          before[AT(z, y, x)] =
              0.25f * (current[AT(z - 1, y, x)] + current[AT(z + 1, y, x)] +
                       current[AT(z, y - 1, x)] + current[AT(z, y + 1, x)] +
                       current[AT(z, y, x - 1)] + current[AT(z, y, x + 1)]) -
              before[AT(z, y, x)];
    float *next = before;
    before = current, current = next;
  }
}

int main(void) {
  static volatile size_t n = 130;
  float *a = INPUT(float, n * n * n), *b = INPUT(float, n * n * n);
  double start = now();
  propagate(300, n, n, n, a, b);
  report(start, a, n * n * n * sizeof(float));
}
