/* A filter that appends what it finds in a critical section. */
#define SIZE 400000
#include "shape.h"

static int *hits;

static void prepare(int size) { NEW(hits, size); }

static uint64_t run(int size) {
  int count = 0;
  uint64_t sum = 0;
#pragma omp parallel for
  for (int i = 0; i < size; i++)
    if (mix(mix(i)) % 4 == 0) {
#pragma omp critical
      hits[count++] = i;
    }
  for (int i = 0; i < count; i++) sum += hits[i];
  return sum;
}
