// RUN: %{runs} %s
// A start and a step wrap in the type of the index, though the bound is wider.
#include <stdio.h>
#define CHECK(OUTER, INNER) \
  do { \
    long s = 0; \
    _Pragma("omp parallel for collapse(2) reduction(+ : s)") for OUTER for INNER s += j + 1L; \
    for OUTER for INNER s -= j + 1L; \
    if (s) return printf("bad at line %d\n", __LINE__), 1; \
  } while (0)
int main(void) {
  volatile long vn = 4;
  long n = vn;
  unsigned m = n - 5, d = n - 6;
  CHECK((unsigned i = 0; i < 3; ++i), (unsigned j = i - 1; j < n; ++j));
  CHECK((unsigned i = 0; i < 3; ++i), (unsigned j = i - 1; j <= n; ++j));
  CHECK((unsigned i = 0; i < 3; ++i), (unsigned j = i - 1; j <= -n; ++j));
  CHECK((unsigned i = 0; i < 3; ++i), (unsigned j = i - 1; j < 4L; ++j));
  CHECK((unsigned i = 1; i < 3; ++i), (unsigned j = i + m; j < (unsigned long)n; ++j));
  CHECK((unsigned i = 1; i < 9; ++i), (unsigned j = i + m; j >= n; --j));
  CHECK((unsigned i = 1; i < 9; ++i), (unsigned j = i + m; j > n << 40; --j));
  CHECK((unsigned char i = 0; i < 3; ++i), (unsigned char j = i - 1; j < n + 200; ++j));
  CHECK((unsigned i = 0; i < 3; ++i), (unsigned j = i + 1; j < i + n; ++j));
  CHECK((unsigned i = 0; i < 3; ++i), (unsigned j = 10; j > n; j += d));
  CHECK((unsigned i = 0; i < 3; ++i), (unsigned j = 0; j < n; j -= d));
  CHECK((int i = 0; i < 3; ++i), (int j = 10; j > n; j += d));
  puts("ok");
}
