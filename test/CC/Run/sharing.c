// RUN: %{runs} %s
// RUN: %{runs} %s -ftrivial-auto-var-init=pattern -fextend-variable-liveness
// Every kind of variable, shared and privatised.
#include "check.h"
#include <complex.h>

int global = 5;
static int hidden[3] = {1, 2, 3};
extern int sized_later[];
struct pair { char tag; double value; };
struct empty {};

static void implicit(int parameter, struct pair by_value) {
  static int calls;
  register int in_register = 4;
  struct empty nothing;
  int team = 0;
#pragma omp parallel
  {
    static int one_for_all;
    int mine = omp_get_thread_num();
    (void)&nothing;
#pragma omp atomic
    one_for_all++;
#pragma omp barrier
    CHECK(mine == omp_get_thread_num() && one_for_all == omp_get_num_threads());
#pragma omp single
    {
      parameter += in_register + sized_later[1];
      by_value.value = 2.5;
      team = omp_get_num_threads();
      calls++;
    }
  }
  CHECK(parameter == 13 && by_value.value == 2.5 && calls == 1 && team > 0);
}
int sized_later[] = {7, 8};

static void globals(void) {
#pragma omp parallel firstprivate(global, hidden)
  {
    // Clang would make a constant of this, if it named the originals.
    int *addresses[] = {&global, &hidden[1]};
    static int *original = &sized_later[0];
    *addresses[0] += 1;
    *addresses[1] += *original;
    extern int global;
    CHECK(global == 6 && hidden[1] == 9);
  }
  CHECK(global == 5 && hidden[1] == 2);
}

static void aggregates(int n, int m) {
  int grid[n][m], (*row)[m] = grid;
  typedef long line[n];
  line copy;
  struct pair pair = {'a', 1.5};
  double complex z = 1 + 2 * I;
  _Alignas(256) char aligned[3] = "ab";
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      grid[i][j] = copy[i] = i * m + j;
#pragma omp parallel firstprivate(grid, pair, z, aligned, n) private(copy)
  {
    CHECK(sizeof grid == sizeof(int) * n * m && sizeof copy == sizeof(line));
    CHECK(grid[n - 1][m - 1] == row[n - 1][m - 1] && grid != row);
    CHECK(pair.tag == 'a' && cimag(z) == 2 && aligned[1] == 'b');
    void *volatile address = aligned;
    CHECK((size_t)address % 256 == 0);
    n = omp_get_thread_num() + 1;
    char inner[n];
    static char(*kept)[n];
    CHECK(sizeof *kept == (size_t)n);
    CHECK(sizeof inner == (size_t)n && sizeof *(char(*)[n])inner == (size_t)n);
    grid[0][0] = copy[0] = pair.tag = z = 99;
  }
  CHECK(grid[0][0] == 0 && copy[0] == m - 1 && pair.tag == 'a' && creal(z) == 1);
}

static void defaults(void) {
  const int fixed = 3;
  int a = 1, b[2] = {2, 3}, *p = &a, sum = 0, i, scratch;
#pragma omp parallel default(firstprivate) shared(sum)
  {
    CHECK(a++ == 1 && b[1]++ == 3 && *p == 1 && fixed == 3);
#pragma omp single
    sum = a;
  }
  CHECK(a == 1 && b[1] == 3 && sum == 2);
#pragma omp parallel default(private)
  a = 8;
  CHECK(a == 1);
  // Neither a loop's variable, nor one that is only privatised or measured, is used.
#pragma omp parallel default(none) reduction(+ : sum)
#pragma omp for private(scratch)
  for (i = 0; i < 10; i++) {
    scratch = sizeof b;
    sum += scratch;
  }
  CHECK(sum == 2 + 10 * sizeof b);
}

static void nested(void) {
  int x = 1;
  omp_set_max_active_levels(2);
#pragma omp parallel firstprivate(x) num_threads(2)
  {
    x += omp_get_thread_num();
    int before = x, inner = 0;
#pragma omp parallel num_threads(x + 1) reduction(+ : inner)
    {
      inner++;
#pragma omp atomic
      x += 10;
    }
    CHECK(inner == before + 1 && x == before + 10 * inner);
  }
  CHECK(x == 1);
}

// Read as serial code, this uses `data` before it is set.
static void handover(void) {
  int data;
#pragma omp parallel num_threads(2)
  if (omp_get_thread_num() == 1) {
#pragma omp barrier
    CHECK(data == 42);
  } else {
    data = 42;
#pragma omp barrier
  }
}

int main(void) {
  implicit(1, (struct pair){0, 0});
  globals();
  aggregates(4, 3);
  defaults();
  nested();
  handover();
  puts("ok");
}
