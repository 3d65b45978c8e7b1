// Dynamic, guided and ordered loops keep their meaning without the runtime.
// RUN: %{counts} %s
#include "calls.h"
#include <sched.h>
#include <stdatomic.h>
#include <string.h>

enum { N = 5000 };
static int runs[N], owner[N], sequence[N], length;

static void expectRuns(int n, int times) {
  for (int i = 0; i < N; i++)
    CHECK(runs[i] == (i < n ? times : 0)), runs[i] = 0;
}

// With nowait, threads are in different runs of one loop at the same time.
#define REPEAT(...)                                                            \
  _Pragma("omp parallel") for (int round = 0; round < 20; round++) {           \
    _Pragma(#__VA_ARGS__) for (int i = 0; i < (round % 2 ? n : n / 3); i++)    \
        _Pragma("omp atomic") runs[round % 2 ? i : n - 1 - i] += round % 2;    \
  }                                                                            \
  expectRuns(n, 10)

static void coverage(int n, int chunk) {
  REPEAT(omp for schedule(dynamic) nowait);
  REPEAT(omp for schedule(dynamic, chunk) nowait);
  REPEAT(omp for schedule(monotonic : dynamic, chunk) nowait);
  REPEAT(omp for schedule(guided, chunk) nowait);
  CALLED(dispatches, !FAST && n > 0);

  int last = -1;
#pragma omp parallel
  {
    int previous = -1, id = omp_get_thread_num();
#pragma omp for schedule(dynamic, chunk) lastprivate(last)
    for (int i = 0; i < n; i++)
      owner[last = i] = id;
#pragma omp for schedule(monotonic : dynamic, chunk)
    for (int i = 0; i < n; i++)
      CHECK(i > previous && owner[i] == owner[i - i % chunk]), previous = i;
  }
  CHECK(n == 0 || last == n - 1);
}

// No thread sits on iterations that it has not begun.
static void neighbours(void) {
  atomic_int arrived = 0;
  int threads = omp_get_max_threads();
#pragma omp parallel for schedule(dynamic)
  for (int i = 0; i < N; i++)
    if (i >= 3000 && i < 3000 + threads)
      for (++arrived; atomic_load(&arrived) < threads;)
        sched_yield();
}

// OpenMP does not promise that this ends, but it does with other compilers.
static void predecessors(void) {
  atomic_int done = 0;
#pragma omp parallel for schedule(dynamic)
  for (int i = 0; i < 500; i++) {
    while (atomic_load(&done) < i)
      sched_yield();
    done++;
  }
  CHECK(done == 500);
}

static void orphan(int n) {
#pragma omp for schedule(dynamic, 3) nowait
  for (int i = 0; i < n; i++)
#pragma omp atomic
    runs[i]++;
}

// The counters are those of the innermost team, if that has left any.
static void orphans(void (*unseen)(int)) {
#pragma omp parallel
  orphan(N - 1), orphan(0), orphan(N - 1);
  expectRuns(N - 1, 2);
  CALLED(dispatches, !FAST || omp_get_max_threads() == 1);

#pragma omp parallel
  {
    orphan(7);
#pragma omp barrier
#pragma omp single
    {
#pragma omp parallel num_threads(2)
      unseen(7);
#pragma omp parallel num_threads(2)
      orphan(7);
    }
    unseen(7);
  }
  orphan(7);
  expectRuns(7, 5);
  CALLED(dispatches, 1);
}

static void offloadingOrphan(void) {
#pragma omp for schedule(dynamic)
  for (int i = 0; i < 20; i++)
#pragma omp target
    orphan(7);
}

// A loop in a `target` region leaves the counters of the loop around it alone.
static void orphansInTarget(void) {
#pragma omp parallel
  offloadingOrphan();
  expectRuns(7, 20);
}

static void takeTurn(int *next, int i) {
#pragma omp ordered
  CHECK((*next)++ == i);
}

// Only one of the fused bodies has an `ordered` of its own.
static void fusedOrder(void) {
  int next = 0;
#pragma omp parallel for ordered schedule(static, 3)
#pragma omp fuse
  {
    for (int i = 0; i < 10; i++) {
#pragma omp ordered
      CHECK(next++ == i);
    }
    for (int i = 0; i < 100; i++)
      if (i >= 10)
        takeTurn(&next, i);
  }
  CHECK(next == 100);
}

// Sums along paths in a grid, with more chunks than there are counters.
#define PATHS(...)                                                             \
  _Pragma("omp parallel") for (int round = 1; round < 3; round++) {            \
    _Pragma(#__VA_ARGS__) for (int i = 1; i < n; i++) for (int j = 1; j < 9;   \
                                                           j++) {              \
      _Pragma("omp ordered doacross(sink : i - 1, j + 1)")                     \
      _Pragma("omp ordered doacross(sink : i - 2, j) doacross(sink : i, j - 1)") \
      grid[i + 1][j] = grid[i][j + 1] + grid[i - 1][j] + grid[i + 1][j - 1] + round; \
      if (j % 4) {                                                             \
        _Pragma("omp ordered doacross(source :)")                              \
      }                                                                        \
    }                                                                          \
  }                                                                            \
  for (int i = 1; i < n; i++)                                                  \
    for (int j = 1; j < 9; j++)                                                \
      CHECK(grid[i + 1][j] == grid[i][j + 1] + grid[i - 1][j] + grid[i + 1][j - 1] + 2); \
  memset(grid, 0, sizeof grid)

static void doacross(int n, int chunk) {
  static unsigned grid[302][10];
  PATHS(omp for ordered(2));
  PATHS(omp for ordered(2) schedule(static, chunk));
  PATHS(omp for ordered(2) collapse(2) schedule(dynamic, chunk));
  CALLED(doacrosses, !FAST);
  PATHS(omp for ordered(2) schedule(guided));
  CALLED(doacrosses, 1);
}

static void meet(void) {
#pragma omp barrier
}

// The runtime's barrier is needed to run tasks, and is better for many threads.
static void waits(int threads) {
  int value = 0;
  barriers = 0;
#pragma omp parallel num_threads(threads)
  for (int round = 0; round < 50; round++) {
#pragma omp single
    value = round;
    CHECK(value == round);
#pragma omp barrier
  }
  CALLED(barriers, !FAST || threads > 8);

#pragma omp parallel num_threads(threads)
  {
#pragma omp single
#pragma omp task
    sched_yield(), value = -1;
    CHECK(value == -1);
  }
  CALLED(barriers, 1);

#pragma omp parallel num_threads(threads)
  if (omp_get_thread_num() % 2) {
    meet();
  } else {
#pragma omp barrier
  }
  CALLED(barriers, 1);
}

static void append(int i) {
#pragma omp ordered
  sequence[length++] = i;
}

static void expectSequence(int n, int step) {
  CHECK(length == (n + step - 1) / step);
  for (int i = 0; i < length; i++)
    CHECK(sequence[i] == i * step);
  length = 0;
}

#define SKIPPING(...)                                                          \
  _Pragma("omp parallel") for (int round = 0; round < 2; round++) {            \
    _Pragma(#__VA_ARGS__) for (int i = 0; i < n; i++) if (i % 5 == 0)          \
        _Pragma("omp ordered") sequence[length++] = i;                         \
    _Pragma("omp single") expectSequence(n, 5);                                \
  }

static void order(int n, int chunk) {
  SKIPPING(omp for ordered);
  SKIPPING(omp for ordered schedule(static, chunk));
  SKIPPING(omp for ordered schedule(dynamic, chunk));
  SKIPPING(omp for ordered schedule(guided));
  CALLED(ordereds, !FAST && n > 0);

  // Every iteration has its own, so the unknown call can have none.
#pragma omp parallel for ordered schedule(static, chunk)
  for (int i = 0; i < n; i++) {
    sched_yield();
#pragma omp ordered
    sequence[length++] = i;
  }
  expectSequence(n, 1);
  CALLED(ordereds, !FAST && n > 0);

#pragma omp parallel for ordered schedule(dynamic, chunk)
  for (int i = 0; i < n; i++)
    if (i % 2) {
      append(i);
    } else {
#pragma omp ordered
      sequence[length++] = i;
    }
  expectSequence(n, 1);
  CALLED(ordereds, n > 0);
  dispatches = 0;
}

int main(void) {
  omp_set_max_active_levels(2);
  static const int sizes[] = {0, 1, 2, 7, 63, 64, 65, 1000, 4097};
  for (int s = 0; s < 9; s++)
    for (int chunk = 1; chunk < 100; chunk *= 7) {
      coverage(sizes[s], chunk);
      order(sizes[s] % 300, chunk);
      doacross(sizes[s] % 300, chunk);
    }
  neighbours();
  predecessors();
  orphans(orphan);
  waits(omp_get_max_threads()), waits(9);
  orphansInTarget();
  fusedOrder();
  puts("ok");
}
