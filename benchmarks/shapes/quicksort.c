/* Quicksort with a lopsided pivot, whose tasks nobody waits for until the end. */
#define SIZE 300000
#include "shape.h"

static uint32_t *keys, *work;

static void sort(uint32_t *a, int n) {
  if (n < 2) return;
  uint32_t pivot = a[n / 2] < a[0] ? a[n / 2] : a[0];
  int i = 0, j = n - 1;
  while (i <= j) {
    while (a[i] < pivot) i++;
    while (a[j] > pivot) j--;
    if (i <= j) {
      uint32_t t = a[i];
      a[i++] = a[j], a[j--] = t;
    }
  }
#pragma omp task
  sort(a, j + 1);
#pragma omp task
  sort(a + i, n - i);
}

static void prepare(int size) {
  NEW(keys, size), NEW(work, size);
  for (int i = 0; i < size; i++) keys[i] = mix(i);
}

static uint64_t run(int size) {
  memcpy(work, keys, size * sizeof *work);
#pragma omp parallel
#pragma omp single
  sort(work, size);
  return (uint64_t)work[size / 3] + work[size / 2] + work[size - 1];
}
