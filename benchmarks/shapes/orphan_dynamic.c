/* Relaxing a graph's edges in a dynamic loop, away from its parallel. */
#define SIZE 300000
#include "shape.h"

static int *first, *target, *rank, *sums;

static void prepare(int size) {
  NEW(first, size + 1), NEW(target, 16L * size), NEW(rank, size), NEW(sums, size);
  for (int v = 0; v < size; v++) {
    first[v + 1] = first[v] + mix(v) % 16, rank[v] = v % 97;
    for (int e = first[v]; e < first[v + 1]; e++) target[e] = (v + mix(e) % 512) % size;
  }
}

__attribute__((noinline)) void relax(int size) {
#pragma omp for schedule(dynamic, 4)
  for (int v = 0; v < size; v++) {
    int sum = 0;
    for (int e = first[v]; e < first[v + 1]; e++) sum += rank[target[e]];
    sums[v] = sum;
  }
}

static uint64_t run(int size) {
#pragma omp parallel
  relax(size);
  return (uint64_t)sums[size / 2] + sums[size - 1];
}
