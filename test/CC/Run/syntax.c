// RUN: %{runs} %s
// Preprocessed output means the same.
// RUN: frond-cc -E -I %S/../Inputs %s -o %t.i && frond-cc %t.i -o %t && %t | grep -x ok
// RUN: frond-cc -E -P -I %S/../Inputs %s -o %t.c && frond-cc %t.c -o %t && %t | grep -x ok
#include "check.h"

#define THREADS (1 + 2)
#define COMBINED parallel for
#define SUM(variable) reduction(+ : variable)
#define LOCKED(statement) _Pragma("omp critical(name)") statement
#define TWICE(code) code code

static int forever(void) {
#pragma omp parallel num_threads(1)
  for (;;)
    exit(puts("ok") < 0);
}

// The `goto` and the `return` both leave scopes that have cleanups.
static int jumps(int n) {
  int found = 0;
  if (n == 0)
    return -1;
#pragma omp parallel for reduction(+ : found)
  for (int i = 0; i < n; i++) {
    for (int j = 2; j < i; j++) {
      int remainder = i % j;
      if (remainder == 0)
        goto next;
    }
    found++;
  next:;
  }
#pragma omp single
  {
    {
      char scratch[n];
      if (sizeof scratch > 1)
        goto done;
    }
    found = 0;
  done:;
  }
  return found;
}

int main(void) {
  CHECK(jumps(12) == 7);
  int sum = 0, step = 2, größe = 1, $0 = 1, order[3] = {0};
#pragma omp COMBINED SUM(sum), num_threads(THREADS) /* a comment */ \
    firstprivate(größe, $0) schedule(static, step > 1 ? step : 1) // another
  for (int i = 0; i < 10; i++)
    sum += omp_get_num_threads() * größe * $0;
  CHECK(sum == 30);

  if (sum)
#pragma omp parallel num_threads(2) if (&sum == order || step)
    LOCKED(sum++;)
  else
    abort();
  TWICE(_Pragma("omp atomic") sum++;)
  CHECK(sum == 34);

  switch (sum) {
  case 34:
#pragma omp flush(sum)
#pragma omp nothing
#pragma omp parallel master
    switch (step) {
    case 2:
      goto inside;
    default:
      abort();
    inside:
      break;
    }
    break;
  default:
    abort();
  }

  sum = ({
    int inner = 0;
#pragma omp parallel sections lastprivate(inner)
    {
      order[0]++;
      order[0]++;
#pragma omp section
#pragma omp critical
      order[1]++;
#pragma omp section
      inner = 5;
      order[2]++;
    }
    inner;
  });
  CHECK(sum == 5 && order[0] == 2 && order[1] == 1 && order[2] == 1);

  omp_alloctrait_t trait = {omp_atk_alignment, 512};
  omp_allocator_handle_t allocator = omp_init_allocator(omp_default_mem_space, 1, &trait);
#pragma omp parallel private(step) allocate(allocator : step)
  CHECK((size_t)&step % 512 == 0);

#pragma omp parallel num_threads(3)
  {
#pragma omp masked filter(step)
    sum = omp_get_thread_num();
#pragma omp barrier
#pragma omp scope reduction(+ : sum) private(step) allocate(omp_default_mem_alloc : step)
    sum += step = 1;
#pragma omp single nowait
    ;
  }
  CHECK(sum == 5 && omp_is_initial_device());
  forever();
}
