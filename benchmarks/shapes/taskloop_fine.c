/* Digit sums in a taskloop with a small grain and a reduction. */
#define SIZE 1000000
#include "shape.h"

static uint32_t *numbers;

static void prepare(int size) {
  NEW(numbers, size);
  for (int i = 0; i < size; i++) numbers[i] = mix(i) % 100000;
}

static uint64_t run(int size) {
  uint64_t total = 0;
#pragma omp parallel
#pragma omp single
#pragma omp taskloop grainsize(8) reduction(+ : total)
  for (int i = 0; i < size; i++)
    for (uint32_t x = numbers[i]; x; x /= 10) total += x % 10;
  return total;
}
