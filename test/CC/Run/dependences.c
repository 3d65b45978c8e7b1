// RUN: %{runs} %s
#include "check.h"
#include <unistd.h>

enum { N = 12 };
struct cell {
  int pad, value;
};

/// Long enough for a task that does not wait to overtake.
static int late(int value) {
  usleep(300);
  return value;
}

static void iterators(int n, int step) {
  int a[N] = {0}, grid[3][4] = {{0}}, sum = -1, k = 100;
  struct cell cells[N] = {{0, 0}}, *p = cells;
#pragma omp parallel single shared(a, grid, sum, cells) firstprivate(k)
  {
    for (int i = 0; i < n; ++i)
#pragma omp task depend(out : a[i])
      a[i] = late(i + 1);
#pragma omp task depend(iterator(k = 0 : n), in : a[k])
    {
      sum = k;
      for (int i = 0; i < n; ++i)
        sum += a[i];
    }
#pragma omp taskwait
    CHECK(sum == 100 + n * (n + 1) / 2);

    for (int i = 0; i < N; ++i)
#pragma omp task depend(out : grid[i / 4][i % 4], p[i].value)
      grid[i / 4][i % 4] = p[i].value = late(1);
#pragma omp taskwait depend(iterator(unsigned char r = 0 : 3, c = 3 : -1 : -step), in : grid[r][c])
    CHECK(grid[0][3] && grid[2][3] && grid[2][3 - step]);
#pragma omp taskwait depend(iterator(struct cell *q = p : p + N : step), in : q->value, a[0:2])
    CHECK(cells[0].value && cells[N - step].value);
  }
}

/// Had the task one dependence too many, it would wait for ever.
static void no_more_than_the_range(int n) {
  int a[8], done = 0;
  omp_event_handle_t event;
#pragma omp parallel single num_threads(2)
  {
#pragma omp task detach(event) depend(out : a[1], a[4], a[6])
    {}
#pragma omp task if(0) depend(iterator(n = 0 : n : 2), in : a[n]) depend(iterator(i = n : 1), in : a[i]) depend(iterator(i = 7 : 1 : -2), in : a[i])
    done = 1;
    omp_fulfill_event(event);
  }
  CHECK(done);
}

static void objects(void) {
  int a[2] = {0, 0};
  omp_depend_t reads[2];
  for (int i = 0; i < 2; ++i) {
#pragma omp depobj(reads[i]) depend(in : a[i])
  }
#pragma omp parallel single
  {
#pragma omp target nowait map(iterator(i = 0 : 2), tofrom : a[i]) depend(iterator(i = 0 : 2), out : a[i])
    a[0] = a[1] = late(3);
#pragma omp target update to(iterator(i = 0 : 2) : a[i])
#pragma omp task affinity(iterator(i = 0 : 2) : a[i]) depend(iterator(i = 0 : 2), depobj : reads[i])
    CHECK(a[0] + a[1] == 6);
  }
  for (int i = 0; i < 2; ++i) {
#pragma omp depobj(reads[i]) destroy
  }
}

/// The tables of addresses are given back, or the stack would overflow.
static void many(void) {
  static char a[1 << 12];
  for (int i = 0; i < 1000; ++i) {
#pragma omp taskwait depend(iterator(k = 0 : sizeof a), in : a[k])
  }
}

static void transparent(omp_impex_t both) {
  int x = 0;
#pragma omp parallel single
  {
#pragma omp task depend(out : x)
    x = late(1);
#pragma omp task transparent(omp_import)
#pragma omp task depend(in : x)
    CHECK(x == 1);
#pragma omp taskwait
#pragma omp task transparent(both) depend(out : both)
#pragma omp task transparent
#pragma omp task depend(out : x)
    x = late(2);
#pragma omp task depend(in : x, both)
    CHECK(x == 2);
#pragma omp taskloop transparent nogroup num_tasks(2)
    for (int i = 0; i < 2; ++i)
#pragma omp task depend(inout : x)
      x = late(x + 1);
#pragma omp taskwait depend(in : x)
    CHECK(x == 4);
  }
}

static void data_regions(void) {
  int x = 0, sum = 0;
#pragma omp parallel single
  {
#pragma omp task depend(out : x)
    x = late(1);
#pragma omp target data map(x) depend(in : x) nowait priority(1) mergeable
    CHECK(x == 1);
#pragma omp taskwait
#pragma omp target data map(x)
#pragma omp target nowait map(x)
    x = late(2);
    CHECK(x == 2);

    omp_event_handle_t event;
#pragma omp target data map(x) nogroup
#pragma omp task detach(event) if(0)
    x = 3;
    omp_fulfill_event(event);
#pragma omp taskgroup task_reduction(+ : sum)
#pragma omp target data map(x) in_reduction(+ : sum)
    sum += 5;
  }
  CHECK(sum == 5);
}

static void graphs(void) {
  int x = 0;
#pragma omp parallel single
  for (int i = 0; i < 3; ++i) {
#pragma omp taskgraph graph_id(i % 2) graph_reset(i == 2) if(i != 1)
#pragma omp task
    x = late(x + 1);
    CHECK(x == i + 1);
  }
}

static void interop(void) {
  int x = 0;
  omp_interop_t object[2] = {&x, &x};
#pragma omp parallel single
  {
#pragma omp task depend(out : x)
    x = late(1);
#pragma omp interop init(prefer_type("cuda"), targetsync : object[1]) depend(in : x)
    CHECK(x == 1 && object[0] == &x && object[1] == omp_interop_none);
#pragma omp interop use(object[1]) nowait
#pragma omp interop destroy(object[1])
  }
}

static void latest_assignment(int nogroup) {
  int last = -1, never = 7;
#pragma omp parallel single
#pragma omp taskloop simd lastprivate(conditional : last, never) grainsize(3) nogroup(nogroup)
  for (int i = 0; i < 40; ++i) {
    if (i == 2 || i == 20)
      last = i == 2 ? late(i) : i;
    if (i == 99)
      never = 0;
  }
  CHECK(last == 20 && never == 7);
}

static void iterations(int n) {
  int a[200] = {1}, grid[5][5] = {{0}}, i, seen = 0;
#pragma omp parallel single shared(a, grid)
  {
#pragma omp taskloop nogroup grainsize(3)
    for (i = 1; i < n; ++i) {
#pragma omp task_iteration depend(in : a[i - 1]) affinity(a[i])
#pragma omp task_iteration depend(out : a[i > 0 ? i : 0])
      a[i] = late(a[i - 1]) + 1;
    }
#pragma omp task depend(in : a[n - 1]) shared(seen)
    seen = a[n - 1];
#pragma omp taskloop collapse(2) num_tasks(16)
    for (int r = 1; r < 5; ++r)
      for (int c = 1; c < 5; ++c) {
#pragma omp task_iteration depend(out : grid[r][c]) depend(in : grid[r - 1][c], grid[r][c - 1])
        grid[r][c] = late(grid[r - 1][c] + grid[r][c - 1] + 1);
      }

    // Only the second iteration could wait for this, and it says not to.
    omp_event_handle_t event;
#pragma omp task detach(event) depend(out : a[101])
    {}
#pragma omp taskloop simd
    for (int k = 100; k < 103; ++k) {
#pragma omp task_iteration depend(inout : a[k]) if(k != 101)
      a[k] = k;
    }
    omp_fulfill_event(event);
  }
  CHECK(seen == n && grid[4][4] == 69 && a[101] == 101);
}

int main(void) {
  iterations(30);
  iterators(N, 1);
  iterators(0, 2);
  no_more_than_the_range(4);
  objects();
  many();
  transparent(omp_impex);
  data_regions();
  graphs();
  interop();
  latest_assignment(0);
  latest_assignment(1);
  puts("ok");
}
