// RUN: %{runs} %s
#include "check.h"
#include <stdint.h>

#define ALIGNED(address, bytes) CHECK(is_aligned(address, bytes))
__attribute__((noinline)) static int is_aligned(const void *volatile address, int bytes) {
  return (uintptr_t)address % bytes == 0;
}

char before = 1, initialised = 2, tentative;
static void between(void) {}
#pragma omp allocate(initialised, tentative) allocator(omp_default_mem_alloc) align(512)

/// It ends the program if more than about 6,000 bytes are in use.
static omp_allocator_handle_t pool;

static int leaves_early(int n) {
  for (int i = 0;; ++i) {
    char big[4000];
#pragma omp allocate(big) allocator(pool)
    ALIGNED(big, 256);
    big[0] = (char)i;
    if (i % 2)
      continue;
    if (i >= n)
      return big[0];
  }
}

static void automatic(int n) {
  int first = 1, x = first + 1, after = x + 1, vla[n][2];
  const int constant = 5;
  struct node { struct node *next; } ring = {&ring};
  static char counter;
#pragma omp allocate(x, vla, ring) allocator(pool)
#pragma omp allocate(constant) align(1024)
#pragma omp allocate(counter) allocator(omp_default_mem_alloc) align(128)
  __typeof__(vla) same;
  ALIGNED(&x, 256), ALIGNED(vla, 256), ALIGNED(&constant, 1024), ALIGNED(&counter, 128);
  CHECK(x == 2 && after == 3 && constant == 5 && ring.next == &ring);
  CHECK(sizeof vla == n * 2 * sizeof(int) && sizeof same == sizeof vla);

#pragma omp parallel for reduction(+ : x) shared(ring)
  for (int i = 0; i < n; ++i) {
    x += constant;
    vla[i][1] = ring.next == &ring;
  }
  CHECK(x == 2 + 5 * n && vla[n - 1][1] == 1);
#pragma omp parallel private(n)
  {
    n = 3;
    int own[n], mine = 1;
#pragma omp allocate(own, mine) align(128)
    ALIGNED(own, 128);
    CHECK(sizeof own == 3 * sizeof(int));
#pragma omp task
    mine = 2;
#pragma omp task shared(own)
#pragma omp atomic write
    own[0] = x = 9;
#pragma omp taskwait
    CHECK(mine == 1 && own[0] == 9);
  }
  CHECK(x == 9);
}

static void predefined(void) {
  int x = 1, y = 2;
#pragma omp allocate(x) allocator(omp_thread_mem_alloc)
#pragma omp parallel firstprivate(y) allocate(omp_default_mem_alloc : y)
  CHECK(x + y == 3);
}

static void among_tasks(void) {
  long sum = 0;
#pragma omp parallel single
#pragma omp taskgroup task_reduction(+ : sum) allocate(allocator(omp_default_mem_alloc), align(64) : sum)
  {
#pragma omp task in_reduction(+ : sum) allocate(align(2048) : sum)
    {
      ALIGNED(&sum, 2048);
      sum += 1;
#pragma omp task in_reduction(+ : sum)
      sum += 2;
    }
  }
#pragma omp parallel single
#pragma omp taskloop reduction(+ : sum) allocate(align(2048) : sum)
  for (int i = 0; i < 10; ++i) {
    ALIGNED(&sum, 2048);
    sum += 10;
  }
  CHECK(sum == 103);
}

static void on_target(void) {
  const omp_alloctrait_t traits[] = {{omp_atk_access, omp_atv_all}, {omp_atk_alignment, 4096}};
  omp_allocator_handle_t own = omp_null_allocator, plain = omp_null_allocator;
  int x = 4;
#pragma omp target firstprivate(x) allocate(own : x) uses_allocators(memspace(omp_default_mem_space), traits(traits) : own)
  {
    ALIGNED(&x, 4096);
    CHECK(x == 4);
  }
#pragma omp target parallel private(x) allocate(allocator(own) : x) uses_allocators(omp_default_mem_alloc, own(traits), plain) defaultmap(none) depend(in : x)
  {
    void *block = omp_alloc(1, own);
    ALIGNED(&x, 4096), ALIGNED(block, 4096);
    CHECK(plain != omp_null_allocator);
    omp_free(block, own);
  }
  CHECK(own == omp_null_allocator && plain == omp_null_allocator);
}

int main(void) {
  omp_alloctrait_t traits[] = {{omp_atk_alignment, 256}, {omp_atk_pool_size, 6000}, {omp_atk_fallback, omp_atv_null_fb}};
  pool = omp_init_allocator(omp_default_mem_space, 3, traits);
  between();
  ALIGNED(&initialised, 512), ALIGNED(&tentative, 512);
  CHECK(initialised == 2);
  CHECK(leaves_early(6) == 6 && leaves_early(1) == 2);
  automatic(10);
  predefined();
  among_tasks();
  on_target();
  puts("ok");
}
