/* Offsets of records from their lengths, by an exclusive scan. */
#define SIZE 4000000
#include "shape.h"

static unsigned char *lengths;
static unsigned *offsets;

static void prepare(int size) {
  NEW(lengths, size), NEW(offsets, size);
  for (int i = 0; i < size; i++) lengths[i] = mix(i);
}

static uint64_t run(int size) {
  unsigned end = 0;
#pragma omp parallel for reduction(inscan, + : end)
  for (int i = 0; i < size; i++) {
    offsets[i] = end;
#pragma omp scan exclusive(end)
    end += (lengths[i] + 3) & ~3;
  }
  return (uint64_t)end + offsets[size / 3];
}
