// RUN: %{runs} %s
// Without an allocate clause, private copies do not come from the default allocator.
#include <omp.h>
#include <stdio.h>
int main(void) {
  omp_alloctrait_t traits[] = {{omp_atk_pool_size, 4096}, {omp_atk_fallback, omp_atv_null_fb}};
  omp_set_default_allocator(omp_init_allocator(0, 2, traits));
  static int hist[10000];
#pragma omp parallel for num_threads(2) reduction(+ : hist)
  for (int i = 0; i < 10000; i++)
    hist[i]++;
  if (hist[9999] == 1)
    puts("ok");
}
