// A box filter over bytes, whose stores might change the image's own fields.
#include "Timer.h"

struct image {
  int width, height;
  unsigned char *pixels;
};

__attribute__((noinline)) void blur(const struct image *in, struct image *out) {
  for (int y = 1; y < in->height - 1; y++)
    for (int x = 1; x < in->width - 1; x++) {
      int sum = 0;
      for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++) sum += in->pixels[(y + dy) * in->width + x + dx];
      out->pixels[y * out->width + x] = sum / 9;
    }
}

int main(void) {
  static volatile int n = 2000;
  struct image a = {n, n, INPUT(unsigned char, n * n)}, b = {n, n, INPUT(unsigned char, n * n)};
  double start = now();
  for (int round = 0; round < 10; round++) blur(&a, &b), blur(&b, &a);
  report(start, a.pixels, n * n);
}
