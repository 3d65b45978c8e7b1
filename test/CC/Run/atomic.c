// RUN: %{runs} %s
// Each statement form, for its value and under contention.
#include "check.h"
#include <complex.h>

enum { N = 2000 };
static int calls;
static int next(void) { return calls++; }

static void values(void) {
  int x = 6, v, r, cells[4] = {0}, out[4] = {0};
  double d = 1;
  struct { int bits : 5; } small = {0};
#define EXPECT(clauses, new_x, new_v, ...)                                     \
  x = 6, v = r = -1;                                                           \
  _Pragma(clauses) __VA_ARGS__ CHECK(x == (new_x) && v == (new_v))
  EXPECT("omp atomic read", 6, 6, v = x;);
  EXPECT("omp atomic write", 2, -1, x = 2.5 + d - 1;);
  EXPECT("omp atomic", 4, -1, x = 10 - x;);
  EXPECT("omp atomic", 9, -1, x *= 1.5;);
  EXPECT("omp atomic", 8, -1, x = x + 3 - 1;);
  EXPECT("omp atomic update", 64, -1, (x) = 1 << (x););
  EXPECT("omp atomic capture", 7, 6, v = x++;);
  EXPECT("omp atomic capture", 5, 5, v = --x;);
  EXPECT("omp atomic capture", 3, 3, v = x /= 2;);
  EXPECT("omp atomic capture", 2, 2, v = x = 12 / x;);
  EXPECT("omp atomic capture", 7, 6, { v = x; x |= 1; });
  EXPECT("omp atomic capture", 3, 3, { x >>= 1; v = x; });
  EXPECT("omp atomic capture", 9, 6, { v = x; x = 9; });
  EXPECT("omp atomic compare", 9, -1, x = x < 9 ? 9 : x;);
  EXPECT("omp atomic compare", 6, -1, x = 9 < x ? 9 : x;);
  EXPECT("omp atomic compare", 1, -1, x = x == 6 ? 1 : x;);
  EXPECT("omp atomic compare", 2, -1, if (x > 2) { x = 2; });
  EXPECT("omp atomic compare capture", 1, 6, { v = x; if (x == 6) { x = 1; } });
  EXPECT("omp atomic compare capture", 8, 8, { if (8 > x) { x = 8; } v = x; });
  EXPECT("omp atomic compare capture", 6, 6, if (x == 5) { x = 1; } else { v = x; });
  EXPECT("omp atomic compare capture", 1, -1, if (x == 6) { x = 1; } else { v = x; });
  EXPECT("omp atomic compare capture", 1, -1, { r = x == 6; if (r) { x = 1; } });
  CHECK(r == 1);
  EXPECT("omp atomic compare capture", 6, 6, { r = x == 5; if (r) { x = 1; } else { v = x; } });
  CHECK(r == 0);

#pragma omp atomic capture
  small.bits = x++;
  CHECK(small.bits == 6);
  // Each expression is evaluated once.
  calls = 1;
#pragma omp atomic
  cells[next()] += 5;
#pragma omp atomic capture
  out[next()] = cells[1] *= 2;
#pragma omp atomic
  x ^= next();
  CHECK(calls == 4 && cells[1] == 10 && out[2] == 10 && x == (7 ^ 3));
}

static void contention(void) {
  static char taken[N];
  char bytes[N], *cursor = bytes;
  unsigned char narrow = 0;
  volatile long ticket = 0;
  float real = 0;
  long double wide = 0;
  double complex z = 0;
  _Bool flag = 0;
  int highest = -1, swapped = 0;
  struct { char before; short count; } record = {0, 0};
#pragma omp parallel for schedule(static, 1)
  for (int i = 0; i < N; i++) {
    long mine;
#pragma omp atomic capture seq_cst
    mine = ticket++;
    taken[mine]++;
#pragma omp atomic
    cursor++;
#pragma omp atomic
    narrow += 3;
#pragma omp atomic relaxed
    real = real + 1;
#pragma omp atomic
    wide -= i;
#pragma omp atomic
    z += I;
#pragma omp atomic
    flag |= i == 7;
#pragma omp atomic hint(omp_sync_hint_contended)
    record.count++;
#pragma omp atomic compare
    if (highest < i) { highest = i; }
    for (int old, done = 0; !done;) {
#pragma omp atomic read acquire
      old = swapped;
#pragma omp atomic compare capture
      { done = swapped == old; if (done) { swapped = old + 2; } }
    }
  }
  for (int i = 0; i < N; i++)
    CHECK(taken[i] == 1);
  CHECK(cursor == bytes + N && narrow == 3 * N % 256 && real == N && flag);
  CHECK(wide == -N * (N - 1) / 2 && cimag(z) == N && record.count == N);
  CHECK(highest == N - 1 && swapped == 2 * N);
}

static void bit_fields(void) {
  struct { long pad; int down : 13; unsigned up : 14, flag : 1; } all = {1, 0, 0, 0}, *p = &all;
  int seen;
#pragma omp parallel for schedule(static, 1)
  for (int i = 0; i < N; i++) {
#pragma omp atomic
    all.down--;
#pragma omp atomic
    p->up += 3;
#pragma omp atomic write
    p->flag = 1;
  }
#pragma omp atomic read
  seen = all.down;
  CHECK(seen == -N && all.up == 3 * N && all.flag && all.pad == 1);
}

int main(void) {
  bit_fields();
  values();
  contention();
  puts("ok");
}
