/* The frame of a kernel. It defines prepare(), which makes an input of a size,
   and run(), which is timed and returns a checksum. */
#ifndef FROND_BENCHMARKS_SHAPES_SHAPE_H
#define FROND_BENCHMARKS_SHAPES_SHAPE_H

#include "../kernels/common.h"

static void prepare(int size);
__attribute__((noinline)) static uint64_t run(int size);

#define NEW(array, count) ((array) = calloc((count), sizeof *(array)))

int main(int argc, char **argv) {
  int size = argc > 1 ? atoi(argv[1]) : SIZE;
  uint64_t sum = 0;
  double best = 1e30;
  prepare(size);
  for (int rep = 0; rep < 5; rep++) {
    double start = now();
    sum = sum * 31 + run(size);
    double taken = now() - start;
    best = taken < best ? taken : best;
  }
  printf("checksum %llu\nseconds %.6f\n", (unsigned long long)sum, best);
}

#endif
