// RUN: %{runs} %s
// An expression for an inner leaf is evaluated inside the outer leaves.
#include "check.h"

static int team(void) { return omp_get_num_threads(); }
static int plus_level(const int *base) { return *base + omp_get_level(); }
static int own = 1;
#pragma omp threadprivate(own)

static void bounds(int one) {
  int count = 0, threads = 0, i;
#pragma omp parallel for reduction(+ : count) lastprivate(threads, i)
  for (i = -omp_get_num_threads(); i < 5 * team(); i += team())
    count++, threads = team();
  CHECK(count == 6 && i == 5 * threads);

  // `one` is still the original there.
  count = 0;
#pragma omp parallel for private(one) reduction(+ : count) collapse(2) default(none)
  for (int j = 0; j < 3; j++)
    for (int k = 0; k < j * plus_level(&one) + ({ int t = team(); t - team(); }); k++)
      one = 1, count += one;
  CHECK(count == 6);

  count = 0;
#pragma omp teams distribute parallel for num_teams(2) reduction(+ : count) lastprivate(threads)
  for (int j = 0; j < omp_get_num_teams(); j++)
    count++, threads = omp_get_num_teams();
  CHECK(count == threads);

  // The body is moved, but its labels keep their addresses.
  count = 0;
#pragma omp parallel for reduction(+ : count)
  for (int j = 0; j < 2 * plus_level(&one); j++) {
    static void *const ways[] = {&&even, &&odd};
    goto *ways[j % 2];
  odd:
    count += 10;
  even:
    count++;
  }
  CHECK(count == 24);

  double rows[8][one + 1];
  count = 0;
#pragma omp parallel for reduction(+ : count)
  for (double(*row)[one + 1] = rows; row < rows + plus_level(&one); row++)
    count++;
  CHECK(count == 2);
}

static void clauses(int one) {
#pragma omp parallel for schedule(static, team())
  for (int i = 0; i < 60; i++)
    CHECK(omp_get_thread_num() == i / team() % team());
#pragma omp teams distribute parallel for num_teams(1) schedule(static, team())
  for (int i = 0; i < 60; i++)
    CHECK(omp_get_thread_num() == i / team() % team());
#pragma omp parallel for schedule(static, 1)
#pragma omp tile sizes(team())
  for (int i = 0; i < 60; i++)
    CHECK(omp_get_thread_num() == i / team() % team());

  int ran = 0, sums[3] = {0, 0, 0};
#pragma omp parallel masked filter(team() - 1)
  ran += omp_get_thread_num() == team() - 1;
  CHECK(ran == 1);
#pragma omp parallel for reduction(+ : sums[one : plus_level(&one)])
  for (int i = 0; i < 10; i++)
    sums[1 + i % 2]++;
  CHECK(sums[0] == 0 && sums[1] == 5 && sums[2] == 5);

  // Only thread 1 is told to run.
#pragma omp parallel num_threads(2)
  own = omp_get_thread_num() == 1 ? 1 : 5;
#pragma omp parallel masked num_threads(2) filter(own)
  ran++;
  CHECK(ran == 2);
}

static void held_back(void) {
  int count = 0, limit = 0, five = 5;
#pragma omp parallel
  {
    int *size = omp_get_thread_num() == 0 ? &five : NULL;
#pragma omp masked taskloop reduction(+ : count) grainsize(*size)
    for (int i = 0; i < *size; i++)
      count++;
#pragma omp barrier
#pragma omp single
    {
#pragma omp task depend(out : limit) shared(limit)
      {
        for (double start = omp_get_wtime(); omp_get_wtime() < start + 0.01;) ;
        limit = 7;
      }
#pragma omp target simd nowait depend(in : limit) map(to : limit) reduction(+ : count)
      for (int i = 0; i < limit; i++)
        count++;
    }
  }
  CHECK(count == 12);
}

// An outer leaf's copy has its own address, and a reduction's its own value.
static void copies(void) {
  int cells[4] = {0}, ran = 0;
#pragma omp target parallel for firstprivate(cells)
  for (int *p = cells; p < &cells[4]; p++)
    *p = 1;
  CHECK(cells[0] == 0 && cells[3] == 0);

  int chosen = 9;
#pragma omp parallel masked reduction(+ : chosen) filter(chosen)
  ran++;
  CHECK(ran == 1 && chosen == 9);

  // No thread has this number, so none reads the bound.
  int *volatile none = NULL;
#pragma omp parallel masked taskloop filter(1000)
  for (int i = 0; i < *none; i++)
    ran++;
  CHECK(ran == 1);
}

int main(int argc, char **argv) {
  (void)argv;
  bounds(argc);
  clauses(argc);
  held_back();
  copies();
  puts("ok");
}
