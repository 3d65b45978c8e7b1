// RUN: %{runs} %s %S/../Inputs/threadprivate.c
#include "check.h"

// Defined before the directive, after it, tentatively, and in another file.
int before = 1;
extern int after, elsewhere[2];
static double tentative;
#pragma omp threadprivate(before, after, elsewhere, tentative)
int after = 2;
extern int before;
#pragma omp threadprivate(before)
static _Thread_local int native = 4;

int read_elsewhere(void);

static int count(void) {
  static int calls = 10;
#pragma omp threadprivate(calls)
  return ++calls;
}

int main(void) {
  omp_set_dynamic(0);
#pragma omp parallel default(none)
  {
    int me = omp_get_thread_num();
    CHECK(before == 1 && after == 2 && elsewhere[1] == 3 && count() == 11);
    before = after = elsewhere[1] = tentative = native = me;
#pragma omp barrier
    extern int after;
    CHECK(before == me && after == me && read_elsewhere() == me && tentative == me);
  }
  after = elsewhere[1] = native = 50;
#pragma omp parallel copyin(after, elsewhere, native)
  {
    CHECK(before == omp_get_thread_num() && count() == 12);
    CHECK(after == 50 && read_elsewhere() == 50 && native == 50);
    int local;
#pragma omp single copyprivate(before, local)
    before = local = 77;
    CHECK(before == 77 && local == 77);
  }
  puts("ok");
}
