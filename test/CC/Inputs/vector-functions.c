// Functions with vector variants: their definitions with -DDEFINE, and without
// it a program that calls them from loops.
#ifdef DEFINE
#define BODY(...) { __VA_ARGS__; }
#else
#define BODY(...) ;
#endif
#define PURE __attribute__((const))
enum { N = 256, Three = 3 };

#pragma omp declare simd
PURE double branchy(double x) BODY(return x > 9 ? x * 2 : x - 1)
#pragma omp declare simd notinbranch
#pragma omp declare simd notinbranch uniform(b) simdlen(16)
PURE float mixed(int a, double b, char c) BODY(return a + b * c)
#pragma omp declare simd linear(i : Three) linear(j : -2) uniform(k)
PURE int steps(int i, long j, short k) BODY(return i * 1000 + j + k)
#pragma omp declare simd inbranch
PURE char bytes(char a, short b) BODY(return a + b)
#pragma omp declare simd simdlen(2)
PURE short narrow(short a, float b) BODY(return a - b)
#pragma omp declare simd linear(p) uniform(q) aligned(q : 8) aligned(p)
PURE long through(const double *p, const long *q, const int *r) BODY(return *p + *q + *r)
#pragma omp declare simd uniform(by) linear(p : by) notinbranch
PURE int strided(const int *p, int by) BODY(return *p + by)
#pragma omp declare simd simdlen(32) inbranch
PURE int wide(int a) BODY(return 1000 / a)
#pragma omp declare simd uniform(to) linear(i)
void store(int *to, int i, double x) BODY(to[i] = x)

#ifndef DEFINE
#include "check.h"
double d[N];
int n[2 * N];
short s[N];
char c[N];
long l = 7;

#define COMPARE(type, condition, call)                                         \
  do {                                                                         \
    static type got[N];                                                        \
    _Pragma("omp simd") for (int i = 0; i < N; ++i) if (condition) got[i] = call; \
    for (volatile int i = 0; i < N; ++i)                                       \
      CHECK(got[i] == (condition ? call : 0));                                 \
  } while (0)

int main(void) {
  for (int i = 0; i < N; ++i)
    d[i] = i * 0.5, n[i] = i % 5, n[N + i] = i, s[i] = 300 - 7 * i, c[i] = i % 90;
  COMPARE(double, 1, branchy(d[i]));
  COMPARE(double, d[i] > 3, branchy(d[i]));
  COMPARE(float, 1, mixed(n[i], d[i], c[i]));
  COMPARE(float, 1, mixed(n[i], 1.5, c[i]));
  COMPARE(int, 1, steps(3 * i, 5 - 2L * i, -4));
  COMPARE(char, c[i] % 3, bytes(c[i], s[i]));
  COMPARE(short, 1, narrow(s[i], d[i]));
  COMPARE(long, 1, through(&d[i], &l, &n[i]));
  COMPARE(int, 1, strided(&n[2 * i], 2));
  COMPARE(int, n[i], wide(n[i]));
#pragma omp simd
  for (int i = 0; i < N; ++i)
    store(n, i, d[i]);
  CHECK(n[N - 1] == (N - 1) / 2);
  puts("ok");
}
#endif
