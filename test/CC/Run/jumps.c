// RUN: %{runs} %s -std=gnu2y
// RUN: %{runs} %s -std=gnu2y -fsanitize=undefined -fno-sanitize-recover=all
// Labels, hints and GNU C's jumps, in and around constructs.
#include "check.h"

static void computed(int one) {
  // The table is outside the region, and the function has a goto of its own.
  static void *const ways[] = {&&even, &&odd};
  int count = 0;
#pragma omp parallel for reduction(+ : count)
  for (int i = 0; i < 10; i++) {
    goto *ways[i % 2];
  odd:
    count += 10;
  even:
#pragma omp critical
    {
      static const int offsets[] = {0, &&second - &&first};
      goto *(&&first + offsets[i < 3]);
    first:
      count += 100;
    second:
      count++;
    }
  }
  void *next = &&wrong;
#pragma omp critical
  next = one ? &&right : next;
  goto *next;
wrong:
  count = 0;
right:
  CHECK(count == 760);

  count = 0;
#pragma omp parallel for reduction(+ : count)
  for (int i = 0; i < 10; i++) {
    asm goto("" : : : : skipped);
    count++;
  skipped:
    count++;
  }
  CHECK(count == 20);
}

static void decorated(void) {
  int count = 0;
#pragma omp parallel for collapse(2) reduction(+ : count)
#pragma clang loop unroll(disable)
  for (int i = 0; i < 4; i++) {
#pragma GCC unroll 2
    for (int j = 0; j < 5; j++)
      count++;
  }
#pragma omp taskloop reduction(+ : count)
  [[clang::nomerge]] for (int i = 0; i < 4; i++) {
#pragma omp task_iteration if (1) depend(in : count)
    count += omp_in_final() + 1 > 0;
  }
#pragma omp tile sizes(2)
#pragma unroll
  for (int i = 0; i < 6; i++)
    count++;
  CHECK(count == 30);

  count = 0;
#pragma omp parallel for reduction(+ : count)
rows:
  for (int i = 0; i < 6; i++) {
    for (int j = 0;; j++, count++)
      if (j == i)
        continue rows;
    count = 1000;
  }
#pragma omp metadirective when(user = {condition(count > 0)} : parallel num_threads(1))
  [[clang::nomerge]] { count += omp_get_num_threads(); }
  CHECK(count == 16);
}

int main(int argc, char **) {
  computed(argc);
  decorated();
  puts("ok");
}
