// RUN: %{runs} %s
#include "check.h"

static int fibonacci(int n) {
  int a = 0, b = 0;
  if (n < 2)
    return n;
#pragma omp task shared(a) final(n < 8) mergeable untied priority(1)
  a = fibonacci(n - 1);
#pragma omp task shared(b) if (n > 5)
  b = fibonacci(n - 2);
#pragma omp taskwait
  return a + b;
}

static void sharing(int n) {
  int shared = 0, results[8] = {0};
#pragma omp parallel
#pragma omp single
  {
    int copied[n];
    for (int i = 0; i < 8; ++i) {
      copied[n - 1] = i;
#pragma omp task affinity(results[i : 1])
      {
        results[i] = copied[n - 1]++;
#pragma omp atomic
        ++shared;
#pragma omp taskyield
      }
    }
    CHECK(copied[n - 1] == 7);
  }
  for (int i = 0; i < 8; ++i)
    CHECK(results[i] == i);
  CHECK(shared == 8);
}

static void dependences(void) {
  struct {
    unsigned chain, grid[4][4];
  } s = {0}, *p = &s;
  unsigned wanted = 0;
  omp_depend_t object;
#pragma omp depobj(object) depend(in : s.chain)
#pragma omp depobj(object) update(inout)
#pragma omp parallel
#pragma omp single
  {
    for (unsigned i = 0; i < 50; ++i) {
      wanted = (wanted * 3 + i) ^ 5;
#pragma omp task depend(inout : p->chain)
      s.chain = s.chain * 3 + i;
#pragma omp task depend(depobj : object)
      s.chain ^= 5;
    }
    for (int row = 1; row < 4; ++row) {
#pragma omp task depend(in : s.grid[row - 1][ : 4], s.chain) depend(out : *s.grid[row])
      s.grid[row][0] = s.grid[row - 1][0] + s.chain;
    }
#pragma omp taskwait depend(in : s.grid[3][0])
    CHECK(s.grid[3][0] == 3 * wanted);
#pragma omp task depend(out : omp_all_memory)
    s.chain = 0;
  }
#pragma omp depobj(object) destroy
  CHECK(s.chain == 0);
}

static void detach(void) {
  int stage = 0;
#pragma omp parallel num_threads(2)
#pragma omp single
  {
    omp_event_handle_t event;
#pragma omp task detach(event) depend(out : stage)
    {}
#pragma omp task depend(inout : stage)
    stage *= 2;
    stage = 21;
    omp_fulfill_event(event);
  }
  CHECK(stage == 42);
}

static void reductions(void) {
  long sum = 5, counts[3] = {0}, last = 0;
#pragma omp parallel
#pragma omp single
  {
#pragma omp taskgroup task_reduction(+ : sum, counts[1 : 2])
    for (int i = 0; i < 100; ++i) {
#pragma omp task in_reduction(+ : sum, counts[1 : 2])
      {
        sum += i;
        ++counts[1 + i % 2];
      }
    }
    CHECK(sum == 4955 && counts[0] == 0 && counts[1] == 50 && counts[2] == 50);
#pragma omp taskloop simd collapse(2) grainsize(7) reduction(+ : sum) lastprivate(last)
    for (int i = 10; i > 0; i -= 3)
      for (int j = 0; j < 9; ++j)
        sum += last = i * j;
    CHECK(sum == 4955 + 22 * 36 && last == 8);
#pragma omp taskloop num_tasks(3) reduction(+ : sum)
    for (long i = 0; i < last - 8; ++i)
      ++sum;
    CHECK(sum == 4955 + 22 * 36);
  }
}

static void cancellation(void) {
  int reached = 0;
#pragma omp parallel
#pragma omp single
#pragma omp taskgroup
  {
#pragma omp task
    {
#pragma omp cancel taskgroup
      reached = 1;
    }
  }
  CHECK(reached == !omp_get_cancellation());

  for (int round = 0; round < 20; ++round) {
    int ran = 0;
#pragma omp parallel masked taskloop grainsize(1)
    for (int i = 0; i < 1000; ++i) {
#pragma omp atomic
      ++ran;
#pragma omp cancel taskgroup if (i == 3)
    }
    CHECK(ran == 1000 || (omp_get_cancellation() && ran > 0));
  }
}

// A task's copy of `size` counts its iterations.
static void divisions(void) {
  int size = 0, loose[11], strict[11], counted[11];
#pragma omp parallel masked
  {
#pragma omp taskloop grainsize(4) firstprivate(size)
    for (int i = 0; i < 11; ++i)
      loose[i] = ++size;
#pragma omp taskloop grainsize(strict : 4) firstprivate(size)
    for (int i = 0; i < 11; ++i)
      strict[i] = ++size;
#pragma omp taskloop num_tasks(strict : 4) firstprivate(size)
    for (int i = 0; i < 11; ++i)
      counted[i] = ++size;
  }
  for (int i = 0; i < 11; ++i)
    CHECK(loose[i] == i % 6 + 1 && strict[i] == i % 4 + 1 && counted[i] == i % 3 + 1);
}

int main(void) {
#pragma omp parallel
#pragma omp single
  CHECK(fibonacci(15) == 610);
  sharing(5);
  dependences();
  detach();
  reductions();
  cancellation();
  divisions();
  puts("ok");
}
