// An expression for an inner leaf may hold directives of its own.
// RUN: %{runs} %s
// RUN: %{runs} %s -fsanitize=undefined -fno-sanitize-recover=all
#include "check.h"

static int limit = 12, asked;

#define LOCKED(x)                                                              \
  ({                                                                           \
    int value;                                                                 \
    _Pragma("omp critical") value = (x), asked++;                              \
    value;                                                                     \
  })
#define SUMMED(n)                                                              \
  ({                                                                           \
    int sum = 0;                                                               \
    _Pragma("omp parallel for reduction(+ : sum)")                             \
    for (int k = 0; k < same(n); k++) {                                        \
      int one = 1;                                                             \
      sum += one;                                                              \
    }                                                                          \
    sum;                                                                       \
  })
#define DEFERRED(x)                                                            \
  ({                                                                           \
    int value = 0;                                                             \
    _Pragma("omp task shared(value)") value = (x);                             \
    _Pragma("omp taskwait") value;                                             \
  })

static int same(int x) { return x; }

static void loops(int n) {
  int turns = 0;
#pragma omp parallel for reduction(+ : turns)
  for (int i = 0; i < LOCKED(limit); i++)
    turns++;
  CHECK(turns == 12 && asked > 0);
#pragma omp parallel for reduction(+ : turns) firstprivate(n)
  for (int i = 0; i < SUMMED(n); i++)
    turns++;
  CHECK(turns == 12 + n);
#pragma omp parallel for reduction(+ : turns) schedule(dynamic, same(2))
  for (int i = DEFERRED(n); i > 0; i--)
    turns++;
  CHECK(turns == 12 + 2 * n);
#pragma omp parallel masked taskloop reduction(+ : turns)
  for (int i = 0; i < SUMMED(n) + DEFERRED(1); i++)
    turns++;
  CHECK(turns == 13 + 3 * n);
#pragma omp taskloop reduction(+ : turns)
  for (int i = 0; i < SUMMED(n); i++)
    turns++;
  CHECK(turns == 13 + 4 * n);
}

static void sections(void) {
  int counts[12] = {0};
#pragma omp parallel sections reduction(+ : counts[0 : same(limit)])
  {
#pragma omp section
    counts[0]++;
#pragma omp section
    counts[11] += 2;
  }
  CHECK(counts[0] == 1 && counts[11] == 2);
}

static void scans(void) {
  int out[12], run = 0;
#pragma omp parallel for reduction(inscan, + : run)
  for (int i = 0; i < LOCKED(limit); i++) {
    out[i] = run;
#pragma omp scan exclusive(run)
    run += i;
  }
  CHECK(out[11] == 55 && run == 66);

  // Only the index is set up again for the second phase.
  int last = -1;
#pragma omp simd reduction(inscan, + : run)
  for (int i = 0; i < 12; i++) {
    if (i == 3)
      last = i;
    run += i;
#pragma omp scan inclusive(run)
    out[i] = run;
  }
  CHECK(last == 3 && out[11] == 132);
}

int main(void) {
  loops(9);
  sections();
  scans();
  puts("ok");
}
