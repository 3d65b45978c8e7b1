// RUN: %{runs} %s
// A reduction with nowait gives its memory back to its allocator at once.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
static double s;
int main(void) {
#pragma omp parallel
  {
    omp_alloctrait_t t[] = {{omp_atk_pool_size, 1024}, {omp_atk_fallback, omp_atv_abort_fb}};
    omp_allocator_handle_t own = omp_init_allocator(omp_default_mem_space, 2, t);
#pragma omp masked
    usleep(100000);
    static double row[50];
    for (int r = 0; r < 50; ++r) {
#pragma omp for reduction(+ : row[r:1]) allocate(own : row) nowait
      for (int i = 0; i < 100; ++i) row[r] += i;
    }
#pragma omp barrier
    omp_destroy_allocator(own);
#pragma omp single
    s = row[49];
  }
  puts(s == 4950 ? "ok" : "wrong");
}
