// The loop over x is parallel and of unit stride, so it moves inside the two
// loops of the sum, whose order must stay.
// RUN: %{same} %s | FileCheck %s
// RUN: frond-cc -O2 -fauto-parallel -Rpass=frond -c %s -o %t.o -Xclang -verify
// CHECK: fork in filter.
// CHECK: fork in rectify.
#include <stdio.h>
static float in[8][720], weights[5][8][12], out[5][700];

__attribute__((noinline)) void filter(int length, int taps) {
  for (int o = 0; o < 5; o++) // expected-remark {{interchanged, register-tiled, parallelized}}
    for (int x = 0; x < length; x++)
      for (int c = 0; c < 7; c++)
        for (int t = 0; t < taps; t++) out[o][x] += in[c][x + t] * weights[o][c][t];
}

// The same with the sum in a scalar, which SSA form gives a phi in each loop.
__attribute__((noinline)) void rectify(int length, int taps) {
  for (int o = 0; o < 5; o++) // expected-remark {{interchanged, register-tiled, parallelized}}
    for (int x = 0; x < length; x++) {
      float sum = out[o][x];
      for (int c = 0; c < 7; c++)
        for (int t = 0; t < taps; t++) sum -= in[c][x + t] * weights[o][c][t] * 0.7f;
      out[o][x] = sum > 0 ? sum : 0;
    }
}

int main(void) {
  static volatile int length = 699, taps = 11;
  for (int i = 0; i < 8 * 720; i++) in[i / 720][i % 720] = (float)(i % 19) / 7;
  for (int i = 0; i < 480; i++) weights[i / 96][i / 12 % 8][i % 12] = (float)i / 3;
  filter(length, taps), rectify(length, taps);
  for (int i = 0; i < 5 * 700; i++) printf("%a\n", out[i / 700][i % 700]);
}
