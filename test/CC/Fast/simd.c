// Which simd loops are vectorised, and that they keep their lexically forward
// dependences when their arrays overlap.
// RUN: %{runs} %s
// RUN: frond-cc -march=skylake -O2 -fno-math-errno -I %S/../Inputs \
// RUN:   -Rpass=loop-vectorize -Xclang -verify -DONLY_KERNELS -S %s -o %t.s
#include "check.h"
#include <math.h>

#define KERNEL __attribute__((noinline)) void
#define EACH for (int i = 0; i < n; i++)
struct point {
  float x, y;
};

KERNEL axpy(int n, float *a, float *b, float k) {
#pragma omp simd // expected-remark {{vectorized}}
  EACH a[i] += k * b[i];
}

KERNEL stencil(int n, float *a, float *b) {
#pragma omp simd // expected-remark {{vectorized}}
  EACH a[i] = b[i] + b[i + 1] + b[i + 2];
}

KERNEL gather(int n, float *a, float *b, int *at) {
#pragma omp simd // expected-remark {{vectorized}}
  EACH a[i] = b[at[i]] * a[i] + 1;
}

KERNEL scatter(int n, float *a, float *b, int *at) {
#pragma omp simd simdlen(8) // expected-remark {{vectorized}}
  EACH a[at[i]] += b[i];
}

KERNEL scratch(int n, float *a, float *b, float *c, int *at) {
  float t;
#pragma omp simd private(t) // expected-remark {{vectorized}}
  EACH {
    t = b[at[i]];
    a[i] = t * t;
    c[i] = t + b[at[i] + 1];
  }
}

KERNEL sparseRow(int n, float *out, float *a, float *b, int *at) {
  float s = 0;
#pragma omp simd reduction(+ : s) // expected-remark {{vectorized}}
  EACH s += a[i] = a[i] * b[at[i]];
  *out = s;
}

KERNEL masked(int n, float *a, float *b, int *at) {
#pragma omp simd
  EACH if (at[i] >= 0) a[i] = b[at[i]] / 3; // expected-remark {{vectorized}}
}

KERNEL eitherArm(int n, float *a, float *b, int *at) {
#pragma omp simd // expected-remark {{vectorized}}
  EACH {
    float v = b[at[i]];
    if (v > 0)
      a[i] = v * 2;
    else
      a[i] = 1 - v;
  }
}

KERNEL manyPointers(int n, float **p) {
  float *a = p[0], *b = p[1], *c = p[2], *d = p[3], *e = p[4], *f = p[5];
  float *g = p[6], *h = p[7], *j = p[8], *k = p[9], *l = p[10], *m = p[11];
  float *o = p[12], *q = p[13], *r = p[14], *s = p[15], *t = p[16], *u = p[17];
#pragma omp simd // expected-remark {{vectorized}}
  EACH {
    a[i] += b[i], b[i] += c[i], c[i] += d[i], d[i] += e[i], e[i] += f[i];
    f[i] += g[i], g[i] += h[i], h[i] += j[i], j[i] += k[i], k[i] += l[i];
    l[i] += m[i], m[i] += o[i], o[i] += q[i], q[i] += r[i], r[i] += s[i];
    s[i] += t[i], t[i] += u[i], u[i] += 1;
  }
}

KERNEL rows(int n, float **a, float **b, int row) {
#pragma omp simd // expected-remark {{vectorized}}
  EACH a[row][i] = b[row][i] + b[row + 1][i];
}

KERNEL points(int n, struct point *p, struct point *q) {
#pragma omp simd // expected-remark {{vectorized}}
  EACH {
    p[i].x = q[i].x * 2;
    p[i].y = q[i].y * 3;
  }
}

KERNEL gatheredPoints(int n, struct point *p, float *f, float *g, int *at) {
#pragma omp simd simdlen(8) // expected-remark {{vectorized}}
  EACH {
    p[i].x += f[at[i]];
    p[i].y += g[at[i]];
  }
}

KERNEL strided(int n, float *a, float *b, int step) {
#pragma omp simd simdlen(8) // expected-remark {{vectorized}}
  EACH a[i * step] = sqrtf(b[i * step]);
}

KERNEL falling(int n, float *a, float *b, int *at) {
#pragma omp simd // expected-remark {{vectorized}}
  for (int i = n - 1; i >= 0; i--)
    a[i] = b[at[i]] / a[i];
}

KERNEL linear(int n, float *a, float *b, int *at) {
  int j = 0;
#pragma omp simd linear(j) // expected-remark {{vectorized}}
  EACH a[j++] = b[at[i]] / 3;
}

KERNEL collapsed(int n, float (*a)[100], float *b, int *at) {
#pragma omp simd collapse(2) // expected-remark {{vectorized}}
  EACH for (int j = 0; j < n; j++) a[i][j] = b[at[j]] / a[i][j];
}

KERNEL shared(int n, float *a, float *b, int *at) {
#pragma omp for simd // expected-remark {{vectorized}}
  EACH a[i] = b[at[i]] / a[i];
}

KERNEL concurrent(int n, float *a, float *b, float *c, int *at) {
#pragma omp simd order(concurrent)
  EACH {
    if (at[i] < 0) // expected-remark {{vectorized}}
      a[i] = 1 / c[i];
    else
      c[i] = b[at[i]] / 3, a[i] += 2;
  }
}

#define REDUCE(name, directive, statement)                                     \
  float name(int n, float *a, float *b) {                                      \
    float s = *b;                                                              \
    _Pragma(directive) EACH statement;                                         \
    return s;                                                                  \
  }
#define SUM "omp simd reduction(+ : s)"
// expected-remark@+1 {{vectorized}}
REDUCE(dot, SUM, s += a[i] * b[i])
// expected-remark@+1 {{vectorized}}
REDUCE(onTheRight, SUM, s = a[i] + s)
// expected-remark@+1 {{vectorized}}
REDUCE(inTheMiddle, SUM, s = a[i] + s - b[i])
// expected-remark@+1 {{vectorized}}
REDUCE(guarded, SUM, if (a[i] > 0) s += a[i])
// expected-remark@+1 {{vectorized}}
REDUCE(chosen, SUM, s = a[i] > 0 ? s + a[i] : s)
// expected-remark@+1 {{vectorized}}
REDUCE(product, "omp simd reduction(* : s)", s = a[i] * s)
// expected-remark@+1 {{vectorized}}
REDUCE(largest, "omp simd reduction(max : s)", s = fmaxf(s, a[i]))
// expected-remark@+1 {{vectorized}}
REDUCE(rounded, SUM, s = ((0x1p24f + a[i]) - 0x1p24f) + s)

#ifndef ONLY_KERNELS
enum { N = 200 };
static int x[4 * N], z[N], at[N];

// Each of these has a dependence from one statement to a later one.
#define FORWARD(name, ...)                                                     \
  KERNEL name##Simd(int n, int *x, int *y, int *z, int *at) {                  \
    (void)y, (void)at;                                                         \
    _Pragma("omp simd simdlen(8)") EACH { __VA_ARGS__ }                        \
  }                                                                            \
  KERNEL name##Serial(int n, int *x, int *y, int *z, int *at) {                 \
    (void)y, (void)at;                                                         \
    _Pragma("clang loop vectorize(disable)") EACH { __VA_ARGS__ }              \
  }
FORWARD(flow, x[i + 1] = i; z[i] = y[i];)
FORWARD(anti, int t = x[i + 1]; x[i] = i; if (at[i] & 1) z[i] = t;)
FORWARD(output, x[i + 1] = i; y[i] = -i; z[i] = 0;)
FORWARD(sunk, x[2 * i + 2] = i; z[i] = y[2 * at[i]]; x[2 * i + 3] = 1;)
FORWARD(raised, int t = y[2 * i + 1]; x[2 * at[i] + 2] = i; z[i] = t + y[2 * i];)
FORWARD(grouped, x[2 * i + 2] = i; x[2 * i + 1] = 5; x[2 * i] = -i; z[i] = 0;)
FORWARD(arms, if (at[i] & 1) x[i + 1] = i; else z[i] = y[i];)
FORWARD(otherArms, if (!(at[i] & 1)) x[i + 1] = i; else z[i] = y[i];)

static unsigned run(void (*loop)(int, int *, int *, int *, int *)) {
  for (int i = 0; i < 4 * N; i++)
    x[i] = 1000 + i, z[i % N] = 0, at[i % N] = i % N;
  loop(N, x, x, z, at);
  unsigned hash = 0;
  for (int i = 0; i < 4 * N; i++)
    hash = hash * 31 + x[i] * 7 + z[i % N];
  return hash;
}
#define SAME(name) CHECK(run(name##Simd) == run(name##Serial))

int main(void) {
  SAME(flow), SAME(anti), SAME(output), SAME(sunk), SAME(raised);
  SAME(grouped), SAME(arms), SAME(otherArms);

  float halves[N], zero = 0;
  for (int i = 0; i < N; i++)
    halves[i] = 0.5f;
  CHECK(rounded(N, halves, &zero) == 0);
  halves[3] = halves[N - 1] = -8;
  CHECK(guarded(N, halves, &zero) == 99 && chosen(N, halves, &zero) == 99);
  puts("ok");
}
#endif
