/* Diffusion on a short rod: one team, many loops, and a single that swaps. */
#define SIZE 2000
#include "shape.h"

static int *heat, *next;

static void prepare(int size) {
  NEW(heat, size + 2), NEW(next, size + 2);
  for (int i = 1; i <= size; i++) heat[i] = mix(i) % 1000000;
}

static uint64_t run(int size) {
#pragma omp parallel
  for (int step = 0; step < 10000; step++) {
#pragma omp for
    for (int i = 1; i <= size; i++)
      next[i] = (heat[i - 1] + 2 * heat[i] + heat[i + 1] + 2) >> 2;
#pragma omp single
    {
      int *old = heat;
      heat = next, next = old;
    }
  }
  return heat[size / 2];
}
