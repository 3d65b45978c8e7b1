// RUN: %{runs} %s
// RUN: frond-cc -fprofile-instr-generate -fcoverage-mapping -I %S/../Inputs -c %s -o %t.o
#include "check.h"

#pragma omp requires unified_address atomic_default_mem_order(seq_cst)

static int level, device;
#pragma omp threadprivate(level)

static int low(void) { return 1; }
static int high(void) { return 2; }
static int on_host(void) { return 3; }
#pragma omp declare variant(low) match(user = {condition(score(5) : level > 0)})
#pragma omp declare variant(high) match(user = {condition(score(9) : level > 1)})
#pragma omp declare variant(on_host) match(target_device = {device_num(device), kind(host)})
static int dynamic(void) { return 0; }

static int old_style(void) { return 1; }
static int new_style(void) { return 2; }
static int unmet(void) { return 3; }
#pragma omp declare variant(old_style) match(implementation = {unified_address})
#pragma omp declare variant(new_style) match(construct = {parallel}, implementation = {requires(atomic_default_mem_order(seq_cst), unified_address)})
#pragma omp declare variant(unmet) match(implementation = {requires(score(99) : reverse_offload)})
#pragma omp declare variant(unmet) match(implementation = {extension(score(99) : other)})
static int required(void) { return 0; }

static int appended(int *p, omp_interop_t a, omp_interop_t b) {
  return *p + (a == omp_interop_none) + (b == omp_interop_none) + 10 * omp_get_default_device();
}
#pragma omp declare variant(appended) match(construct = {dispatch}) adjust_args(need_device_ptr : p) append_args(interop(target), interop(targetsync))
static int plain(int *p) { return *p; }

static void functions(void) {
  device = 5;
  CHECK(dynamic() == 0);
  device = omp_get_initial_device();
  CHECK(dynamic() == 3);
#pragma omp parallel
  {
    level = 1 + omp_get_thread_num() % 2;
    CHECK(dynamic() == level && required() == 2);
  }
  CHECK(required() == 1);

  int x = 4, got;
  omp_interop_t object;
#pragma omp interop init(target : object)
#pragma omp dispatch interop(object) device(3)
  got = plain(&x);
  CHECK(got == 36 && plain(&x) == 4 && omp_get_default_device() == 0);
}

static int which(int);
static int inner(void) { return 0; }
#pragma omp begin declare variant match(device = {kind(nohost)})
This is not C, { and is left out.
#pragma omp begin declare variant match(construct = {parallel})
#pragma omp no_such_directive
#pragma omp end declare variant
#pragma omp end declare variant
#pragma omp begin declare variant match(construct = {parallel})
struct __attribute__((aligned(8))) pair { int a, b; };
static struct pair table[] = {{1, 2}};
static int inner(void) { return 10; }
__attribute__((aligned(16))) static int which(int x) {
  int sum = 0;
#pragma omp simd reduction(+ : sum)
  for (int i = 0; i < x; ++i)
    sum += table[0].b;
  return sum + inner();
}
#pragma omp begin declare variant match(user = {condition(device == 7)})
static int which(int x) { return -x; }
#pragma omp end declare variant
#pragma omp end declare variant
#pragma omp begin declare variant match(device = {kind(host)})
int (*without_base(void))(void) { return low; }
#pragma omp end declare variant
static int which(int x) { return x; }

static void ranges(void) {
  CHECK(which(3) == 3 && without_base()() == 1);
  for (device = 6; device < 8; ++device) {
    CHECK(which(3) == 3);
#pragma omp parallel
    CHECK(which(3) == (device == 7 ? -3 : 16));
  }
}

static int threads_of(int outer, int inner) {
  int threads = 0, sum = 0;
#pragma omp metadirective when(user = {condition(outer == 2)} : parallel num_threads(2)) when(user = {condition(outer > 0)} : parallel num_threads(outer))
  if (outer >= 0) {
    static const int one = 1;
    int again = 1;
  retry:
    if (again--)
      goto retry;
#pragma omp atomic
    threads += one;
#pragma omp metadirective when(construct = {parallel}, user = {condition(inner)} : for reduction(+ : sum)) otherwise()
    for (int i = 0; i < 10; ++i)
      do
#pragma omp atomic
        sum += i;
      while (0);
  } else
    threads = -1;
  return threads * 1000 + sum;
}

static void directives(int yes) {
  CHECK(threads_of(-1, 0) == -1000 && threads_of(0, 1) == 1045);
  CHECK(threads_of(2, 0) == 2090 && threads_of(3, 1) == 3045);

  int x = 0, calls = 0;
  // A condition is evaluated only if the better ones have failed.
#pragma omp metadirective when(user = {condition(++calls)} : scope) when(user = {condition(score(1) : yes)} : scope private(x))
  if (yes)
    x = 1;
#pragma omp metadirective when(user = {condition(yes)} : taskwait) otherwise(barrier)
  CHECK(x == 0 && calls == 0);
  // Of two that are as good, one that names a directive is preferred.
#pragma omp metadirective when(device = {kind(host)} :) when(device = {kind(cpu)} : scope private(x))
  x = 2;
  CHECK(x == 0);

  for (int team = 0; team < 2; ++team) {
    int count = 0;
#pragma omp begin metadirective when(user = {condition(team)} : parallel num_threads(3) reduction(+ : count))
    int two = 2;
    count += two;
#pragma omp end metadirective
#pragma omp begin metadirective otherwise(simd reduction(+ : count))
    for (int i = 0; i < 5; ++i)
      count += 10;
#pragma omp end metadirective
    CHECK(count == (team ? 56 : 52));
  }
}

int main(void) {
  functions();
  ranges();
  directives(1);
  puts("ok");
}
