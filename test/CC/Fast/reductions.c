// Reductions through slots, and scans through vectors, at awkward sizes.
// RUN: %{runs} %s
#include "check.h"
#include <math.h>

// More threads than slots, and a sum that shows the order of its terms.
static void slots(int threads) {
  double sum = 1e16, expected = 1e16;
  long double wide[3] = {0}, a = 0, b = 0, c = 0;
#pragma omp parallel num_threads(threads) reduction(+ : a, b, c)
  {
    a = b = c = 1;
    for (int round = 0; round < 3; round++) {
#pragma omp for reduction(+ : sum) schedule(static)
      for (int i = 0; i < threads; i++)
        sum += i % 4;
#pragma omp single
      wide[round] = sum;
    }
  }
  CHECK(a == threads && b == threads && c == threads);
  for (int round = 0; round < 3; round++) {
    for (int i = 0; i < threads; i++)
      expected += i % 4;
    CHECK(wide[round] == expected);
  }
}

// Integer arrays take their turns in any order, between others that do not.
static void arrays(void) {
  static int counts[300];
  static double weights[300];
#pragma omp parallel
  for (int round = 0; round < 30; round++) {
#pragma omp for reduction(+ : weights) nowait
    for (int i = 0; i < 600; i++)
      weights[i % 300]++;
#pragma omp for reduction(+ : counts)
    for (int i = 0; i < 900; i++)
      counts[i % 300]++;
  }
  for (int i = 0; i < 300; i++)
    CHECK(counts[i] == 90 && weights[i] == 60);
}

enum { N = 60000 };
#define PRAGMA(...) _Pragma(#__VA_ARGS__)
#define SCANS(type, op, start, next)                                           \
  {                                                                            \
    static type with[N], without[N];                                           \
    type s = start, t = start;                                                 \
    PRAGMA(omp parallel for reduction(inscan, op : s))                         \
    for (int i = 0; i < n; i++) {                                              \
      s = next;                                                                \
      PRAGMA(omp scan inclusive(s))                                            \
      with[i] = s;                                                             \
    }                                                                          \
    t = s, s = start;                                                          \
    PRAGMA(omp simd reduction(inscan, op : s))                                 \
    for (int i = 0; i < n; i++) {                                              \
      without[i] = s;                                                          \
      PRAGMA(omp scan exclusive(s))                                            \
      s = next;                                                                \
    }                                                                          \
    CHECK(s == t), s = start;                                                  \
    for (int i = 0; i < n; i++)                                                \
      CHECK(without[i] == s), s = next, CHECK(with[i] == s);                   \
    CHECK(s == t);                                                             \
  }

static float sample(int i) { return i % 11 == 3 ? NAN : i * 7919 % 1000 + i / 8; }

static void scans(int n) {
  SCANS(long, +, 5, s + i * 3L);
  SCANS(double, +, 0.5, s + i % 9);
  SCANS(unsigned char, ^, 9, s ^ i * 37);
  SCANS(unsigned, *, 3, s * (2 * i + 1));
  SCANS(short, min, 50, i % 97 - i / 500 < s ? i % 97 - i / 500 : s);
  SCANS(float, max, 10, sample(i) > s ? sample(i) : s);
  SCANS(int, &&, 1, s && i != 20);
}

int main(void) {
  slots(omp_get_max_threads()), slots(41), slots(42), slots(45);
  arrays();
  static const int sizes[] = {0, 1, 7, 8, 9, 100, 2048, 2049, 24577, N};
  for (int s = 0; s < 10; s++)
    scans(sizes[s]);
  puts("ok");
}
