// RUN: %{runs} %s
// Loop constructs over generated loops, and constructs inside them.
#include "check.h"
#include <string.h>

#define OMP(...) _Pragma(#__VA_ARGS__)
#define UP(i, n) for (int i = 0; i < (n); i++)

static int hits[16][16];
static void hit(int i, int j) {
#pragma omp atomic
  hits[i][j]++;
}
#define HIT_ONCE(condition)                                                    \
  UP(i, 16) UP(j, 16) CHECK(hits[i][j] == (condition));                        \
  memset(hits, 0, sizeof hits)

#define UNDER(...)                                                             \
  do {                                                                         \
    OMP(omp __VA_ARGS__) OMP(omp unroll partial(3))                            \
    UP(i, n) UP(j, m) hit(i, j);                                               \
    HIT_ONCE(i < n && j < m);                                                  \
    OMP(omp __VA_ARGS__ collapse(3)) OMP(omp tile sizes(4, m + 1))             \
    UP(i, n) UP(j, m) hit(i, j);                                               \
    HIT_ONCE(i < n && j < m);                                                  \
    OMP(omp __VA_ARGS__ collapse(3)) UP(i, n) OMP(omp stripe sizes(3))         \
    UP(j, m) hit(i, j);                                                        \
    HIT_ONCE(i < n && j < m);                                                  \
    OMP(omp __VA_ARGS__) OMP(omp fuse) {                                       \
      UP(i, n) hit(i, 0);                                                      \
      OMP(omp split counts(omp_fill, 2)) UP(i, m) hit(i, 1);                   \
    }                                                                          \
    HIT_ONCE(j < 2 && i < (j ? m : n));                                        \
  } while (0)

static void every_construct(int n, int m) {
  UNDER(for);
  UNDER(simd);
  UNDER(parallel for schedule(dynamic, 2));
  UNDER(parallel for simd);
  UNDER(parallel loop);
  UNDER(parallel single taskloop grainsize(2));
  UNDER(teams distribute num_teams(2));
  UNDER(target teams distribute parallel for num_teams(2) dist_schedule(static, 3));
}

static void schedules(int n, int m) {
  int owner[16][16], tiles = (m + 2) / 3, threads = 0;
#pragma omp parallel for collapse(2) schedule(static, 1) lastprivate(threads)
#pragma omp tile sizes(2, 3)
  UP(i, n) UP(j, m) owner[i][j] = omp_get_thread_num(), threads = omp_get_num_threads();
  UP(i, n) UP(j, m) CHECK(owner[i][j] == (i / 2 * tiles + j / 3) % threads);

  int next = n;
#pragma omp parallel for ordered schedule(dynamic)
#pragma omp reverse
  UP(i, n) {
#pragma omp ordered
    CHECK(i == --next);
  }

  int sum = 0, sums[16];
#pragma omp parallel for reduction(inscan, + : sum)
#pragma omp reverse
  UP(i, n) {
    sum += i;
#pragma omp scan inclusive(sum)
    sums[i] = sum;
  }
  UP(i, n) CHECK(sums[i] == (n - i) * (n - 1 + i) / 2);
}

static void not_rectangular(int n, int m) {
#pragma omp parallel for collapse(3)
#pragma omp interchange
  UP(i, n) UP(k, 2) UP(j, i) if (k) hit(i, j);
  HIT_ONCE(i < n && j < i);
#pragma omp parallel for collapse(4) schedule(dynamic)
  UP(i, n) for (int j = i; j < m; j++)
#pragma omp tile sizes(2)
    UP(k, 3) if (k == 2) hit(i, j);
  HIT_ONCE(i < n && j >= i && j < m);
}

static void last_values(int n, int m) {
  int i = -1, j = -1, last = -1, step = 0;
#pragma omp parallel for collapse(4) lastprivate(i, j, last) linear(step)
#pragma omp tile sizes(4, 3)
  for (i = 0; i < n; i++)
    for (j = m; j > 0; j--)
      last = 100 * i + j, step++;
  CHECK(n * m == 0 || (i == n && j == 0 && last == 100 * n - 99 && step == n * m));

#pragma omp parallel single taskloop lastprivate(i, last)
#pragma omp reverse
  for (i = 0; i < n; i++)
    last = i;
  CHECK(n == 0 || (i == n && last == 0));

#pragma omp simd
#pragma omp unroll partial(4)
  for (j = 0; j < m; j += 2) ;
  CHECK(m == 0 || j == m + m % 2);
}

static void applied_constructs(int n) {
  int sum = 0, levels = 0, i = -1, scratch = 7;
#pragma omp split counts(2, omp_fill, 1) \
    apply(split: simd reduction(+ : sum), \
          parallel for reduction(+ : sum, levels) private(scratch) num_threads(n + 1), nothing)
  for (i = 0; i < n; i++) {
    int twice = 2 * i;
    sum += twice;
    levels += omp_get_level();
  }
  CHECK(sum == n * (n - 1) && levels == (n > 3 ? n - 3 : 0) && i == n && scratch == 7);

#pragma omp parallel
#pragma omp unroll partial(2) apply(for schedule(static, 1))
  UP(k, n) CHECK(omp_get_thread_num() == k / 2 % omp_get_num_threads()), hit(k, 0);
  HIT_ONCE(i < n && j == 0);

  int next = n * 2;
#pragma omp reverse apply(reversed: parallel for ordered collapse(2))
  UP(k, n) for (int j = 1; j >= 0; j--) {
#pragma omp ordered
    CHECK(2 * k + j == --next);
  }
}

static void constructs_inside(int n, int m) {
#pragma omp split counts(1, omp_fill)
  UP(i, n) {
#pragma omp parallel
#pragma omp split counts(omp_fill, 3) apply(split: for nowait, single taskloop)
    UP(j, m) hit(i, j);
  }
  HIT_ONCE(i < n && j < m);
#pragma omp parallel
#pragma omp reverse
  UP(i, n) {
#pragma omp loop
    UP(j, m) hit(i, j);
  }
  HIT_ONCE(i < n && j < m);
}

// None of these may draw a warning, or take the optimiser minutes.
static void unrolled(int n, int m) {
  static int many[100000];
#pragma omp unroll full
  UP(i, 100000) many[i] += i;
#pragma omp unroll
  UP(i, n) UP(j, m) many[j] -= i;
  CHECK(many[99999] % 99999 == 0);
  const int three = 3;
#pragma omp task
#pragma omp taskloop
#pragma omp unroll partial(three)
  UP(i, n) {
#pragma omp critical
    hits[i][0]++;
  }
#pragma omp taskwait
  HIT_ONCE(i < n && j == 0);
}

static void count_down(int **live) { --**live; }

static void cancelled(void) {
  int count = 0, live = 0;
#pragma omp parallel num_threads(1)
#pragma omp for
#pragma omp tile sizes(4, 4)
  UP(i, 8) UP(j, 8) {
    __attribute__((cleanup(count_down))) int *object = &live;
    live++, count++;
#pragma omp cancel for if (count == 6)
  }
  CHECK(count == (omp_get_cancellation() ? 6 : 64) && live == 0);

  count = 0;
#pragma omp parallel num_threads(1)
  {
#pragma omp fuse
    {
      UP(i, 8) {
#pragma omp cancel parallel if (++count == 3)
      }
      UP(i, 8) count++;
    }
    count += 100;
  }
  CHECK(count == (omp_get_cancellation() ? 3 : 116));
}

int main(void) {
  static volatile int counts[] = {0, 1, 5, 13};
  UP(a, 4) {
    applied_constructs(counts[a]);
    UP(b, 4) {
      int n = counts[a], m = counts[b];
      every_construct(n, m);
      schedules(n, m);
      not_rectangular(n, m);
      last_values(n, m);
      constructs_inside(n, m);
      unrolled(n, m);
    }
  }
  cancelled();
  puts("ok");
}
