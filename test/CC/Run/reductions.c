// RUN: %{runs} %s
#include "check.h"
#include <complex.h>
#include <limits.h>

enum { N = 100 };
typedef struct { int low, high; } span;

static void widen(span *to, span from) {
  to->low = from.low < to->low ? from.low : to->low;
  to->high = from.high > to->high ? from.high : to->high;
}
static void start(long *copy, const long *original) { *copy = *original; }

#pragma omp declare reduction(widen : span : widen(&omp_out, omp_in))          \
    initializer(omp_priv = {INT_MAX, INT_MIN})
#pragma omp declare reduction(+ : span : omp_out.low += omp_in.low, omp_out.high += omp_in.high)
#pragma omp declare_reduction(pick : long) combiner(omp_out = omp_in > omp_out ? omp_in : omp_out) \
    initializer(start(&omp_priv, &omp_orig))
#pragma omp declare reduction(times : int, double : omp_out *= omp_in) initializer(omp_priv = 1)

static void declared(void) {
  span range = {50, 50}, total = {1, 2}, each[2] = {{0, 0}, {0, 0}};
  long best = -7;
  int product = 3;
  double real = 0.5;
#pragma omp parallel for reduction(widen : range, each) reduction(+ : total)   \
    reduction(pick : best) reduction(times : product, real)
  for (int i = 1; i <= N; i++) {
    widen(&range, (span){i, i});
    widen(&each[i % 2], (span){-i, i});
    total.low++, total.high += 2;
    best = -i - 7 > best ? -i - 7 : best;
    if (i % 25 == 0)
      product *= 2, real *= 2;
  }
  CHECK(range.low == 1 && range.high == N && each[1].low == 1 - N);
  CHECK(total.low == N + 1 && total.high == 2 * N + 2);
  CHECK(best == -7 && product == 48 && real == 8);
  {
#pragma omp declare reduction(times : int : omp_out += omp_in)
#pragma omp parallel for reduction(times : product)
    for (int i = 0; i < N; i++)
      product++;
    CHECK(product == 48 + N);
  }
#pragma omp parallel num_threads(2) reduction(times : product)
  product *= 2;
  CHECK(product == 4 * (48 + N));
}

static void built_in(void) {
  double complex z = 1;
  long double wide = 0;
  _Bool all = 1;
  unsigned char most = 0;
  signed char least = 0;
  int difference = 0;
#pragma omp parallel for reduction(* : z) reduction(+ : wide) reduction(&& : all) \
    reduction(max : most) reduction(min : least) reduction(- : difference)
  for (int i = 0; i < N + 1; i++) {
    z *= I, wide += i, difference -= 2;
    all = all && i < N;
    most = 2 * i > most ? 2 * i : most;
    least = -i < least ? -i : least;
  }
  CHECK(z == I && wide == 5050 && !all && most == 200 && least == -N);
  CHECK(difference == -202);
}

// Orphaned, with a section of a parameter.
static void count(int n, int m, int (*rows)[m]) {
#pragma omp for reduction(+ : rows[1 : n - 1][:])
  for (int i = 0; i < N; i++)
    rows[1 + i % (n - 1)][i % m]++;
}

static void sections(int n, int m) {
  int grid[n][m], tail[6] = {0}, cube[2][3][4] = {0};
  for (int i = 0; i < n * m; i++)
    grid[i / m][i % m] = 0;
#pragma omp parallel
  count(n, m, grid);
#pragma omp parallel for reduction(+ : grid, tail[n:], cube[1][1 : 2])
  for (int i = 0; i < N; i++)
    grid[0][0]++, tail[5]++, cube[1][2][3]++;
  int sum = 0;
  for (int i = 0; i < n * m; i++)
    sum += grid[i / m][i % m];
  CHECK(sum == 2 * N && grid[0][0] == N && tail[5] == N && cube[1][2][3] == N);
}

static void scans(void) {
  int before[N], sum = 0, i;
#pragma omp parallel for simd reduction(inscan, + : sum)
  for (i = 0; i < N; i++) {
    before[i] = sum;
#pragma omp scan exclusive(sum)
    int twice = 2 * i;
    sum += twice;
  }
  for (i = 0; i < N; i++)
    CHECK(before[i] == i * (i - 1));
}

int main(void) {
  declared();
  built_in();
  sections(3, 5);
  scans();
  puts("ok");
}
