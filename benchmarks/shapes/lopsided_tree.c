/* A tree that splits 1 to 15, in task groups; one leaf in 4,096 is heavy. */
#define SIZE 100000
#include "shape.h"

static uint64_t visit(uint64_t first, int count) {
  if (count == 1) {
    uint64_t h = first;
    for (int k = mix(first) % 4096 ? 4 : 100000; k > 0; k--) h = mix(h + k);
    return h;
  }
  int small = 1 + count / 16 - (count > 16);
  uint64_t left, right;
#pragma omp taskgroup
  {
#pragma omp task shared(left)
    left = visit(first, small);
#pragma omp task shared(right)
    right = visit(first + small, count - small);
  }
  return left * 3 + right;
}

static void prepare(int size) { (void)size; }

static uint64_t run(int size) {
  uint64_t sum = 0;
#pragma omp parallel
#pragma omp single
  sum = visit(0, size);
  return sum;
}
