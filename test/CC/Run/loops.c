// RUN: %{runs} %s
// Each canonical form must visit what the serial loop visits.
#include "check.h"
#include <limits.h>

#define PRAGMA(text) _Pragma(#text)
#define MIX(value) (((unsigned long)(value) + 3) * ((unsigned long)(value) ^ 0x9E37))
#define SAME(clauses, head, value)                                             \
  do {                                                                         \
    unsigned long got = 0, want = 0;                                           \
    PRAGMA(omp parallel for reduction(+ : got) clauses)                        \
    head got += MIX(value);                                                    \
    head want += MIX(value);                                                   \
    CHECK(got == want);                                                        \
  } while (0)

enum colour { RED, GREEN, BLUE, COLOURS };
struct big { char bytes[24]; } items[40];

static void single_loops(int n, int step, unsigned stride) {
  int i;
  SAME(, for (i = 0; i < n; i++), i);
  SAME(, for (i = n; i >= -n; --i), i);
  SAME(, for (i = 0; n > i; i += step), i);
  SAME(, for (i = n; 0 <= i; i -= step), i);
  SAME(, for (i = 1; i <= n; i = step + i), i);
  SAME(, for (i = n; i > 0; i = i - 2), i);
  SAME(, for (i = n; i > 0; i += -step), i);
  SAME(, for (i = -n; i != n; i++), i);
  SAME(, for (unsigned u = n; u != 0; u--), u);
  SAME(, for (unsigned u = 100; u > 10; u -= stride), u);
  SAME(, for (unsigned u = 100; u > 10; u += -step), u);
  SAME(, for (unsigned u = UINT_MAX - n; u < UINT_MAX; u++), u);
  SAME(, for (size_t s = n; s > 0; s--), s);
  SAME(, for (signed char c = -100; c < 100; c += 7), c);
  SAME(, for (unsigned char c = 3; c < 250; c++), c);
  SAME(, for (short s = 0; s < (long)n; s++), s);
  SAME(, for (long l = LONG_MIN; l < LONG_MAX / 2; l += LONG_MAX / 4), l);
  SAME(, for (__int128 w = 0; w < n; w++), w);
  SAME(, for (enum colour c = RED; c < COLOURS; c++), c);
}

static void pointers(int n, int step) {
  struct big *p;
  SAME(, for (p = items; p < items + n; p++), p - items);
  SAME(, for (p = items + n; p > items + 3; p -= step), p - items);
  SAME(, for (p = items; p != &items[n]; p = p + 1), p - items);
  double rows[6][step];
  SAME(, for (double (*r)[step] = rows; r < rows + 6; r++), *r - *rows);
  SAME(collapse(2),
       for (p = items; p < items + n; p++) for (struct big *q = p + 1; q < items + n; q++),
       (p - items) * 64 + (q - items));
}

static void nests(int n, int a) {
  int i, j;
  enum { TWO = 2 };
  SAME(collapse(TWO), for (i = 0; i < n; i++) for (j = n; j > 0; j -= 3), i * 99 + j);
  SAME(collapse(2), for (i = 0; i < n; i++) for (j = i; j < n; j++), i * 99 + j);
  SAME(collapse(2), for (i = 0; i < n; i++) for (j = 0; j < n - i; j++), i * 99 + j);
  SAME(collapse(2), for (i = 0; i < n; i++) for (j = i - 2; j <= a * i + 1; j++), i * 99 + j);
  SAME(collapse(2), for (i = 0; i < n; i++) for (j = 5 - i * a; j < (i + 1) * 2; j++), i * 999 + j);
  SAME(collapse(2), for (size_t x = 0; x < 9; x++) for (size_t y = 9 - x; y > 0; y--), x * 99 + y);
  SAME(collapse(1 + 2), for (i = 0; i < 4; i++) for (j = 0; j < 3; j++) for (long k = i; k < 6; k++),
       i * 99 + j * 9 + k);

  int seen[8][8] = {0};
#pragma omp parallel for collapse(2) lastprivate(i, j)
  for (i = 0; i < 8; i++) {
    int *row = seen[i];
    for (j = 0; j < 8; j++) {
      if (j == i)
        continue;
      for (int k = 0;; k++)
        if (k == 2)
          break;
        else
          row[j]++;
    }
  }
  CHECK(i == 8 && j == 8);
  for (i = 0; i < 64; i++)
    CHECK(seen[i / 8][i % 8] == (i / 8 == i % 8 ? 0 : 2));
}

static void clauses(int n, int step) {
  struct big *p = items;
  int down = 0, grown = 1, chain[40] = {0};
  float data[40] __attribute__((aligned(32))) = {0}, *aligned = data;
#pragma omp parallel for linear(p : 2) linear(down : -step) schedule(dynamic, step)
  for (int i = 0; i < 15; i++) {
    CHECK(p == items + 2 * i && down == -step * i);
    p += 2;
    down -= step;
  }
  CHECK(p == items + 30 && down == -15 * step);
#pragma omp parallel for induction(step(2), * : grown)
  for (int i = 0; i < 10; i++) {
    CHECK(grown == 1 << i);
    grown *= 2;
  }
#pragma omp simd aligned(aligned : 32) safelen(4) simdlen(2 * 2) if (simd : n > 1.5)
  for (int i = 4; i < n; i++)
    aligned[i] = aligned[i - 4] + 1;
  CHECK(data[n - 1] == (n - 1) / 4);

#pragma omp parallel for ordered(1) schedule(static, 1)
  for (int i = step; i < n; i++) {
#pragma omp ordered depend(sink : i - 1) depend(sink : i - 3)
    chain[i] = chain[i - 1] + 1;
#pragma omp ordered depend(source)
  }
  CHECK(chain[n - 1] == n - step);
#pragma omp parallel for ordered schedule(dynamic)
  for (int i = 1; i < n; i++) {
#pragma omp ordered doacross(sink : omp_cur_iteration - 1)
    chain[i] = chain[i - 1] + 2;
#pragma omp ordered doacross(source :)
  }
  CHECK(chain[n - 1] == 2 * (n - 1));
  int i, j, table[6][6] = {{1, 1, 1, 1, 1, 1}, {1}, {1}, {1}, {1}, {1}};
#pragma omp parallel for ordered(2)
  for (i = 1; i < 6; i++)
    for (j = 1; j < 6; j++) {
#pragma omp ordered doacross(sink : i - 1, j) doacross(sink : i, j - 1)
      table[i][j] = table[i - 1][j] + table[i][j - 1];
#pragma omp ordered doacross(source : omp_cur_iteration)
    }
  CHECK(table[5][5] == 252);
}

int main(void) {
  single_loops(37, 3, 7);
  pointers(37, 3);
  nests(13, 2);
  clauses(37, 3);
  puts("ok");
}
