// Tasks that run as plain calls behave as tasks do.
// RUN: %{counts} %s
#include "calls.h"
#include <sched.h>
#include <stdatomic.h>

#define IN_TEAM _Pragma("omp parallel") _Pragma("omp single")

static long add(int n);
static long fibonacci(int n) { return n < 2 ? n : add(n); }
static long add(int n) {
  long a, b;
#pragma omp task shared(a)
  a = fibonacci(n - 1);
#pragma omp task shared(b)
  b = fibonacci(n - 2);
#pragma omp taskwait
  return a + b;
}

// Each task has its own copies and its own control variables.
static void isolate(int depth, int isFinal) {
  int path[3] = {depth, depth, depth};
  if (depth % 5 == 0)
    CHECK(omp_in_final() == isFinal), omp_set_num_threads(100 + depth);
  for (int i = 0; i < 2 && depth > 0; i++) {
#pragma omp task firstprivate(path) final(depth == 7 && i == 1)
    isolate(--path[1], isFinal || (depth == 7 && i == 1));
  }
#pragma omp taskwait
  CHECK(path[1] == depth);
  CHECK(depth % 5 != 0 || omp_get_max_threads() == 100 + depth);
}

// Groups, dependences and reductions below a merged task.
static long total;
static long mixed(int depth) {
  long x = 0, y = 0;
  if (depth == 0)
    return 1;
  if (depth % 3 == 0) {
#pragma omp task shared(x) depend(out : x)
    x = mixed(depth - 1);
#pragma omp task shared(x, y) depend(in : x)
    y = x;
#pragma omp taskwait
    return x + y;
  }
#pragma omp taskgroup task_reduction(+ : x)
  for (int i = 0; i < 2; i++) {
#pragma omp task in_reduction(+ : x)
    x += mixed(depth - 1);
  }
  return x;
}

// Nobody waits, so the chain needs no stack.
static void chain(int left) {
#pragma omp atomic
  total++;
  if (left > 1) {
#pragma omp task
    chain(left - 1);
  }
}

// An undeferred task waits for its own children, and not for its sibling.
static atomic_int released;
static void nest(int depth) {
  if (depth == 2) {
#pragma omp task
    while (!released)
      sched_yield();
  }
  if (depth > 0) {
#pragma omp task if (0)
    nest(depth - 1);
  }
  if (depth == 2)
    released = 1;
#pragma omp taskwait
}

static void flat(int n, int defers) {
  static int a[1000];
  IN_TEAM for (int i = 0; i < n; i++) {
#pragma omp task
    a[i] = i;
  }
  CALLED(tasks, !FAST || omp_get_cancellation());
  IN_TEAM for (int i = 0; i < n; i++) {
#pragma omp task if (defers)
    for (int j = 0; j < i; j++)
      a[i]++;
  }
  // Past the first few hundred, how many are queued depends on the clock.
  CALLED(tasks, !FAST || defers);
  CHECK(a[n - 1] == 2 * (n - 1));
}

static void loops(int n) {
  static int a[1000];
  long sum = 0;
  int last = 0, count = 0, threads = omp_get_max_threads();
  IN_TEAM
#pragma omp taskloop grainsize(1) reduction(+ : sum) lastprivate(last)
  for (int i = 0; i < n; i++)
    sum += last = i;
  CHECK(sum == n * (n - 1) / 2 && last == n - 1);
  CHECK(tasks == (FAST && threads < n ? threads : n)), tasks = 0;

  // Two tasks, of four iterations and of three, however the threads share them.
  for (int round = 0; round < 20; round++) {
    IN_TEAM
#pragma omp taskloop grainsize(3)
    for (int i = 0; i < 7; i++) {
      a[i] = omp_get_thread_num();
      for (double start = omp_get_wtime(); omp_get_wtime() < start + 5e-5;)
        ;
    }
    CHECK(a[0] == a[3] && a[4] == a[6]);
  }
  tasks = 0;

  // Here each task's fresh copy shows.
  IN_TEAM
#pragma omp taskloop grainsize(strict : 2) firstprivate(count)
  for (int i = 0; i < n; i++)
    a[i] = count++;
  for (int i = 0; i < n; i++)
    CHECK(a[i] == i % 2);
  CHECK(tasks == (n + 1) / 2), tasks = 0;
}

// The runtime's copy of an array is reused by every iteration of a simd loop.
static void histogram(int n) {
  static int keys[4000];
  int counts[4] = {0};
  for (int i = 0; i < n; i++)
    keys[i] = i / 100 % 4;
  IN_TEAM
#pragma omp taskloop simd simdlen(4) reduction(+ : counts)
  for (int i = 0; i < n; i++)
    counts[keys[i]]++;
  CHECK(counts[0] == n / 4 && counts[3] == n / 4);
}

int main(int argc, char **argv) {
  (void)argv, histogram(4000 * argc);
  CHECK(fibonacci(10) == 55);
  IN_TEAM CHECK(fibonacci(22) == 17711);
  // A team of one never needs the runtime.
  tasks = 0;
#pragma omp parallel num_threads(1)
  CHECK(fibonacci(10) == 55);
  CALLED(tasks, !FAST || omp_get_cancellation());

  IN_TEAM isolate(12, 0);
  IN_TEAM CHECK(mixed(14) == 1 << 14);
  if (omp_get_max_threads() > 1) {
    IN_TEAM for (int i = 0; i < 200; i++) chain(i < 199 ? 2 : 200000);
    CHECK(total == 200398);
    IN_TEAM nest(2);
  }
  tasks = 0;
  flat(1000, 0), flat(1000, 1);
  loops(1), loops(2), loops(999);
  puts("ok");
}
