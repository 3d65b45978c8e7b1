// For the whole of this nest, isl makes a valid schedule and then an AST
// that runs the update of b[1][1] for j = 3 before the store to v[1].
// RUN: %{same} %s -mllvm -frond-min-work=0 -fplugin=%{build}/lib/FrondPasses.so
#include <stdio.h>
enum { R = 75 };
static double b[R * R], c[R * R], v[R];

__attribute__((noinline)) double kernel(int n, int m, int r, double (*b)[r],
                                        double (*c)[r], double *v) {
  double s = 1;
  for (int i = 1; i < 3; i++) {
    s = 2;
    for (int j = 1; j <= n; j++) {
      s = 1;
      for (int k = i; k < m - 1; k++) {
        b[i][i] += v[i] / 4 - c[j + 1][i] / 2;
        s += c[k][j];
      }
      v[j - 1] = s;
    }
    c[i + 2][i] = s;
  }
  return s + 2;
}

int main(void) {
  static volatile int n = 59, m = 50, r = R;
  for (int i = 0; i < R * R; i++) c[i] = i % 13;
  double s = kernel(n, m, r, (void *)b, (void *)c, v);
  printf("%a %a %a\n", s, b[R + 1], b[2 * R + 2]);
}
