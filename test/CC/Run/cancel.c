// RUN: %{runs} %s
// RUN: %{runs} %s -fsanitize=undefined -fsanitize-trap=all
// Whichever way a body is left, the cleanups that are live there run, once.
#include "check.h"

static int made, released;

static int make(void) {
#pragma omp atomic
  made++;
  return 1;
}
static void release(int *resource) {
#pragma omp atomic
  released += *resource;
}
#define RESOURCE(name) int name __attribute__((cleanup(release))) = make()

static void phases(int *done) {
  for (int round = 0; round < 10; round++) {
#pragma omp barrier
#pragma omp for
    for (int i = 0; i < 20; i++)
      ;
#pragma omp single
    ++*done;
  }
}

// The threads that remain meet barriers that know nothing of cancellation.
static void barriersInCallee(int leaver) {
  int done = 0, threads = 0;
#pragma omp parallel
  {
    if (omp_get_thread_num() == leaver) {
      threads = omp_get_num_threads();
#pragma omp cancel parallel
    }
    phases(&done);
#pragma omp barrier
    phases(&done);
  }
  CHECK(done == (!omp_get_cancellation() || !threads ? 20 : 10 * (threads > 1)));
}

int main(int argc, char **argv) {
  barriersInCallee(0), barriersInCallee(1);
  (void)argv;
  int late = 0;
#pragma omp parallel
  {
    RESOURCE(outer);
    char variable[argc + 9];
    variable[0] = 0;
    if (omp_get_thread_num() == variable[0]) {
      RESOURCE(inner);
#pragma omp cancel parallel
    }
#pragma omp for
    for (int i = 0; i < 10; i++) {
      RESOURCE(each);
    }
    RESOURCE(never);
#pragma omp atomic write
    late = 1;
  }
  CHECK(made == released && late == !omp_get_cancellation());

  late = 0;
#pragma omp parallel
  {
    RESOURCE(outer);
#pragma omp for schedule(dynamic)
    for (int i = 0; i < 100; i++) {
      RESOURCE(each);
      if (i % 2)
        continue;
#pragma omp cancel for if (i == 10)
      if (i == 10)
        late = 1;
    }
#pragma omp sections
    {
      {
        RESOURCE(first);
#pragma omp cancel sections
        late = 1;
      }
#pragma omp section
      RESOURCE(second);
#pragma omp cancellation point sections
    }
  }
  CHECK(made == released && late == !omp_get_cancellation());
  puts("ok");
}
