// RUN: %{runs} %s
// Transformed loops must visit what nests written by hand do, in that order.
#include "check.h"
#include <limits.h>
#include <string.h>

#define OMP(text) _Pragma(#text)
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define UP(i, n) for (int i = 0; i < (n); i++)
#define DOWN(i, n) for (int i = (n) - 1; i >= 0; i--)
#define BY(i, from, n, step) for (int i = (from); i < (n); i += (step))
#define TILE(i, from, size, n) BY(i, from, MIN((from) + (size), n), 1)

static struct { long count, items[4096]; } traces[2], *trace = traces;
static void see(long a, long b, long c) {
  trace->items[trace->count++] = (a * 1000 + b) * 1000 + c;
}
// What follows is to do the same as what went before.
#define AS trace = &traces[1];
#define SAME                                                                   \
  CHECK(memcmp(&traces[0], &traces[1], sizeof *traces) == 0);                  \
  trace = memset(traces, 0, sizeof traces)

static void each_alone(int n, int m, int size) {
#pragma omp tile sizes(4, size)
  UP(i, n) UP(j, m) see(i, j, 0);
  AS BY(I, 0, n, 4) BY(J, 0, m, size) TILE(i, I, 4, n) TILE(j, J, size, m) see(i, j, 0);
  SAME;

#pragma omp stripe sizes(size, 2)
  UP(i, n) UP(j, m) see(i, j, 0);
  AS UP(I, size) UP(J, 2) BY(i, I, n, size) BY(j, J, m, 2) see(i, j, 0);
  SAME;

#pragma omp interchange
  UP(i, n) { DOWN(j, m) UP(k, j % 3) see(i, j, k); }
  AS DOWN(j, m) UP(i, n) UP(k, j % 3) see(i, j, k);
  SAME;

#pragma omp interchange permutation(3, 1, 2)
  UP(i, n) UP(j, m) UP(k, size) see(i, j, k);
  AS UP(k, size) UP(i, n) UP(j, m) see(i, j, k);
  SAME;

#pragma omp reverse
  UP(i, n) UP(j, i) { if (j == 2) continue; see(i, j, 0); }
  AS DOWN(i, n) UP(j, i) if (j != 2) see(i, j, 0);
  SAME;

#pragma omp unroll
  UP(i, n) see(i, 0, 0);
#pragma omp unroll partial
  UP(i, n) see(i, 1, 0);
#pragma omp unroll partial(3)
  UP(i, n) { if (i == 4) continue; see(i, 2, 0); }
#pragma omp unroll full(0)
  UP(i, n) see(i, 3, 0);
  const int five = 5;
#pragma omp unroll full
  UP(i, five) see(i, 4, 0);
#pragma omp split counts(2, omp_fill, 0, 3)
  UP(i, n) see(i, 5, 0);
  AS UP(k, 6) UP(i, k == 4 ? 5 : n) if (k != 2 || i != 4) see(i, k, 0);
  SAME;

#pragma omp fuse
  {
    UP(i, n) { if (i == 1) continue; see(i, 0, 0); }
    { DOWN(i, m) see(i, 1, 0); }
    BY(i, 3, 12, 2) UP(j, 2) see(i, 2, j);
  }
  AS UP(i, 20) {
    if (i < n && i != 1) see(i, 0, 0);
    if (i < m) see(m - 1 - i, 1, 0);
    if (i < 5) UP(j, 2) see(3 + 2 * i, 2, j);
  }
  SAME;

#pragma omp fuse looprange(2, 2)
  { UP(i, n) see(i, 0, 0); UP(i, m) see(i, 1, 0); UP(i, m) see(i, 2, 0); UP(i, n) see(i, 3, 0); }
  AS UP(i, n) see(i, 0, 0);
  UP(i, m) UP(k, 2) see(i, k + 1, 0);
  UP(i, n) see(i, 3, 0);
  SAME;
}

static void stacked(int n, int m) {
#pragma omp tile sizes(2, 2)
#pragma omp tile sizes(3, 2)
  UP(i, n) UP(j, m) see(i, j, 0);
  AS BY(A, 0, n, 6) BY(B, 0, m, 4) BY(I, A, MIN(A + 6, n), 3) BY(J, B, MIN(B + 4, m), 2)
      TILE(i, I, 3, n) TILE(j, J, 2, m) see(i, j, 0);
  SAME;

  // The tile loop passes its grid loop.
#pragma omp interchange
#pragma omp tile sizes(4)
  UP(i, n) see(i, 0, 0);
  AS UP(I, 4) BY(i, I, n, 4) see(i, 0, 0);
  SAME;

#pragma omp reverse
#pragma omp unroll partial(3)
  UP(i, n) see(i, 0, 0);
  AS DOWN(I, (n + 2) / 3) TILE(i, 3 * I, 3, n) see(i, 0, 0);
  SAME;

#pragma omp interchange permutation(2, 3, 1)
  UP(i, n)
#pragma omp tile sizes(2)
#pragma omp reverse
    UP(j, m) see(i, j, 0);
  AS DOWN(j, m) UP(i, n) see(i, j, 0);
  SAME;

#pragma omp reverse
#pragma omp fuse
  {
#pragma omp split counts(2, omp_fill)
    UP(i, n) see(i, 0, 0);
#pragma omp metadirective when(user = {condition(1)}: tile sizes(3)) otherwise(reverse)
    UP(j, m) see(j, 1, 0);
  }
  AS DOWN(k, 20) {
    if (k < MIN(2, n)) see(k, 0, 0);
    if (k + 2 < n) see(k + 2, 0, 0);
    TILE(j, 3 * k, 3, m) see(j, 1, 0);
  }
  SAME;
}

static void applied(int n, int m, int size) {
#pragma omp tile sizes(4, size) apply(grid: interchange, reverse) apply(intratile(2): interchange)
  UP(i, n) UP(j, m) UP(k, 2) see(i, j, k);
  AS DOWN(J, (m + size - 1) / size) BY(I, 0, n, 4) TILE(i, I, 4, n) UP(k, 2)
      TILE(j, J * size, size, m) see(i, j, k);
  SAME;

#pragma omp tile sizes(5) apply(intratile: unroll partial(2) apply(reverse))
  UP(i, n) see(i, 0, 0);
  AS BY(I, 0, n, 5) DOWN(U, 3) TILE(i, I + 2 * U, 2, MIN(I + 5, n)) see(i, 0, 0);
  SAME;

#pragma omp stripe sizes(3) apply(offsets: reverse) apply(grid: unroll)
  UP(i, n) see(i, 0, 0);
#pragma omp tile sizes(3) apply(intratile: unroll full)
  UP(i, n) see(i, 1, 0);
#pragma omp nothing apply(identity: reverse)
  UP(i, n) see(i, 2, 0);
  AS DOWN(I, 3) BY(i, I, n, 3) see(i, 0, 0);
  UP(i, n) see(i, 1, 0);
  DOWN(i, n) see(i, 2, 0);
  SAME;

#pragma omp split counts(3, omp_fill, 2) apply(split(1, 3): reverse, interchange)
  UP(i, n) UP(j, m) see(i, j, 0);
  int last = n < 5 ? 3 : n - 2;
  AS DOWN(i, MIN(3, n)) UP(j, m) see(i, j, 0);
  BY(i, 3, last, 1) UP(j, m) see(i, j, 0);
  UP(j, m) BY(i, last, n, 1) see(i, j, 0);
  SAME;
}

// The stripes of the reversed loop, taken from a list of its values.
#define FORM(type, head, value)                                                \
  do {                                                                         \
    type i, after;                                                             \
    long values[300], count = 0;                                               \
    OMP(omp tile sizes(2)) OMP(omp stripe sizes(3)) OMP(omp reverse)           \
    head see(0, 0, (long)(value));                                             \
    after = i;                                                                 \
    AS head values[count++] = (long)(value);                                   \
    UP(I, 3) BY(k, I, count, 3) see(0, 0, values[count - 1 - k]);              \
    SAME;                                                                      \
    OMP(omp tile sizes(4)) head see(0, 0, (long)(value));                      \
    AS UP(k, count) see(0, 0, values[k]);                                      \
    SAME;                                                                      \
    CHECK(i == after);                                                         \
  } while (0)

static void forms(int n) {
  static struct { char bytes[24]; } items[40];
  FORM(int, for (i = n; i >= -n; i -= 2), i);
  FORM(int, for (i = INT_MAX - n; i < INT_MAX; i++), i);
  FORM(int, for (i = INT_MIN + n; i > INT_MIN; i--), i);
  FORM(int, for (i = INT_MIN; i < INT_MAX - 900000000; i += 900000000), i);
  FORM(unsigned, for (i = n; i > 0; i--), i);
  FORM(unsigned, for (i = UINT_MAX - n; i != 3; i++), i);
  FORM(signed char, for (i = -128; i < 127; i++), i);
  FORM(signed char, for (i = 127; i > -70; i -= 50), i);
  FORM(unsigned char, for (i = 0; i <= 200; i += 50 + n / 4), i);
  FORM(long, for (i = LONG_MIN; i <= LONG_MIN + n; ++i), i);
  FORM(size_t, for (i = ULONG_MAX; i > ULONG_MAX - n; i -= 3), i);
  FORM(__int128, for (i = (__int128)n << 70; i > 0; i -= (__int128)1 << 70), i >> 70);
  FORM(__typeof__(&items[0]), for (i = items + 20; i > items + n; i -= 2), i - items);

#pragma omp tile sizes(LONG_MAX, n + 4000000000u)
  UP(i, n) UP(j, 2) see(i, j, 0);
  AS UP(i, n) UP(j, 2) see(i, j, 0);
  SAME;
}

static void final_values(int n, int m) {
  int i = -1, j = -1;
#pragma omp interchange
  for (i = 0; i < n; i++)
    for (j = m; j > 0; j -= 2) ;
  CHECK(i == n && j == (n == 0 ? -1 : -(m % 2)));
#pragma omp fuse
  {
    for (i = 0; i < n; i++) ;
    for (i = 0; i < m; i++) ;
  }
  CHECK(i == m);
}

int main(void) {
  static volatile int counts[] = {0, 1, 3, 4, 8, 13};
  UP(a, 6) {
    forms(counts[a]);
    UP(b, 6) {
      int n = counts[a], m = counts[b];
      stacked(n, m);
      final_values(n, m);
      BY(size, 1, 6, 2) {
        each_alone(n, m, size);
        applied(n, m, size);
      }
    }
  }
  puts("ok");
}
