// A bank of one-dimensional float filters over several channels.
#include "Timer.h"

__attribute__((noinline)) void filter(int outs, int ins, int length, int taps,
                                      float (*in)[length + taps],
                                      float (*weights)[ins][taps],
                                      float (*out)[length]) {
  for (int o = 0; o < outs; o++)
    for (int x = 0; x < length; x++) {
      float sum = 0;
      for (int c = 0; c < ins; c++)
        for (int t = 0; t < taps; t++) sum += in[c][x + t] * weights[o][c][t];
      out[o][x] = sum > 0 ? sum : 0;
    }
}

int main(void) {
  static volatile int outs = 64, ins = 48, length = 12000, taps = 16;
  enum { Part = 1 << 20 };
  float *data = calloc(3 * Part, sizeof(float));
  for (int i = 0; i < 3 * Part; i++) data[i] = (float)(i % 19 - 9) / 7;
  double start = now();
  filter(outs, ins, length, taps, (void *)data, (void *)(data + Part),
         (void *)(data + 2 * Part));
  report(start, data + 2 * Part, Part * sizeof(float));
}
