// RUN: %{runs} %s
// RUN: env OMP_TARGET_OFFLOAD=mandatory not --crash %t 2>&1 | FileCheck %s
// CHECK: the device is not available
// RUN: frond-cc -I %S/../Inputs -S %s -o - | frond demangle | FileCheck %s --check-prefix=NAME
// NAME: sharing
#include "check.h"

#pragma omp requires atomic_default_mem_order(seq_cst) unified_address

static int listed, unlisted;
#pragma omp declare target(listed)
#pragma omp begin declare target
static int enclosed;
#pragma omp end declare target

struct pair {
  int first, second;
};
#pragma omp declare mapper(struct pair p) map(p.first)

static void sharing(void) {
  int scalar = 1, mapped = 1, array[2] = {0}, *pointer = array;
  struct pair both = {0, 0};
#pragma omp target map(mapped, pointer[0 : 2], both.first)
  {
    ++scalar, ++mapped, ++both.first;
    *++pointer = scalar;
    listed = unlisted = enclosed = array[0] = 1;
  }
  CHECK(scalar == 1 && mapped == 2 && both.first == 1);
  CHECK(pointer == array && array[0] == 1 && array[1] == 2);
  CHECK(listed == 1 && enclosed == 1 && unlisted == 0);
#pragma omp target defaultmap(tofrom : scalar) defaultmap(firstprivate : aggregate)
  scalar = array[0] = 9;
  CHECK(scalar == 9 && array[0] == 1);
}

static void ordering(void) {
  int x = 1;
#pragma omp target data map(x)
  {
#pragma omp target enter data map(to : x) nowait depend(out : x)
#pragma omp target map(x) nowait depend(inout : x)
    x += 2;
#pragma omp target map(x) nowait depend(inout : x)
#pragma omp atomic
    x *= 5;
#pragma omp target update from(x) depend(in : x)
    CHECK(x == 15);
  }
}

static void teams(void) {
  int visits[100] = {0}, sum = 0, last = 0;
#pragma omp target teams distribute parallel for num_teams(2) dist_schedule(static, 7) reduction(+ : sum) lastprivate(last)
  for (int i = 0; i < 100; ++i)
    sum += last = i + visits[i]++;
#pragma omp teams loop
  for (int i = 0; i < 10; ++i)
#pragma omp loop bind(thread)
    for (int j = 0; j < 10; ++j)
      ++visits[i * 10 + j];
  CHECK(sum == 4950 && last == 99);
  for (int i = 0; i < 100; ++i)
    CHECK(visits[i] == 2);
}

static void alone(void) {
#pragma omp parallel
  {
    int visits = 0;
#pragma omp target map(visits) nowait
    {
      CHECK(omp_get_num_threads() == 1 && omp_get_thread_num() == 0);
#pragma omp for
      for (int i = 0; i < 9; ++i)
#pragma omp task shared(visits)
        ++visits;
    }
#pragma omp taskwait
    CHECK(visits == 9);
#pragma omp target teams distribute num_teams(2) reduction(+ : visits)
    for (int i = 0; i < 9; ++i)
      ++visits;
    CHECK(visits == 18);
  }
}

static void memory(void) {
  int host = omp_get_initial_device(), from[2][3] = {{1, 2, 3}, {4, 5, 6}};
  int *to = omp_target_alloc(4 * sizeof(int), host);
  size_t volume[] = {2, 2}, origin[] = {0, 0}, offsets[] = {0, 1};
  size_t extents[] = {2, 3};
  CHECK(omp_target_memcpy_rect(to, from, sizeof(int), 2, volume, origin, offsets,
                               volume, extents, host, host) == 0);
  CHECK(to[0] == 2 && to[1] == 3 && to[2] == 5 && to[3] == 6);
  CHECK(omp_target_memcpy(to, from, sizeof(int), sizeof(int), 0, host, host) == 0);
  CHECK(to[1] == 1 && !omp_target_alloc(1, host + 1));
  omp_target_free(to, host);
}

int main(void) {
  sharing();
  ordering();
  teams();
  alone();
  memory();
  puts("ok");
}
