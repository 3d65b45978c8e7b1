// RUN: %{runs} %s
#include "check.h"

static int in_parallel(void) { return 1; }
static int in_loop(void) { return 2; }
static int in_target(void) { return 3; }
static int dispatched(void) { return 4; }
static int elsewhere(void) { return 5; }

#pragma omp declare variant(in_parallel) match(construct = {parallel})
#pragma omp declare variant(in_loop) match(construct = {parallel, for})
#pragma omp declare variant(in_target) match(construct = {target})
#pragma omp declare variant(dispatched) match(construct = {dispatch})
#pragma omp declare variant(elsewhere) match(device = {kind(nohost)})
static int base(void) { return 0; }

static void functions(int yes) {
  int got;
  CHECK(base() == 0);
#pragma omp parallel
  {
    CHECK(base() == 1);
#pragma omp for
    for (int i = 0; i < 3; ++i) {
      CHECK(base() == 2);
#pragma omp target
      CHECK(base() == 3);
    }
  }
#pragma omp dispatch novariants(!yes)
  got = base();
  CHECK(got == 4);
#pragma omp parallel num_threads(1)
  {
#pragma omp dispatch nocontext(yes)
    got = base();
    CHECK(got == 1);
#pragma omp dispatch novariants(yes)
    got = base();
    CHECK(got == 0);
  }
}

static void directives(void) {
  int x = 0, y = 0, z = 0;
  // Each variant spares the variable that it makes private.
#pragma omp metadirective when(user = {condition(score(1) : 1)} : task private(x)) when(user = {condition(score(2) : sizeof x)} : task private(y) shared(x, z)) when(user = {condition(score(9) : 0)} : task private(z))
  x = y = z = 1;
#pragma omp taskwait
  CHECK(x == 1 && y == 0 && z == 1);
  // A strict subset loses, whatever its score.
#pragma omp metadirective when(user = {condition(score(99) : 1)} : scope private(x)) when(user = {condition(1)}, device = {kind(host)} : scope private(y))
  x = y = 2;
  CHECK(x == 2 && y == 0);
#pragma omp metadirective when(device = {arch("nvptx")} : scope private(x)) otherwise(taskwait)
  x = 3;
#pragma omp metadirective when(construct = {parallel} : scope private(y))
  y = 3;
  CHECK(x == 3 && y == 3);
}

int main(void) {
  functions(1);
  directives();
  puts("ok");
}
