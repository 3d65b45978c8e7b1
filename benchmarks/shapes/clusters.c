/* Steps of k-means, with a reduction on a small array. The sums are exact. */
#define SIZE 20000
#include "shape.h"

enum { K = 8 };
static float *points;

static void prepare(int size) {
  NEW(points, size);
  for (int i = 0; i < size; i++) points[i] = mix(i) % 4096;
}

static uint64_t run(int size) {
  float centres[K];
  for (int c = 0; c < K; c++) centres[c] = c * 40;
  for (int step = 0; step < 100; step++) {
    double sums[K] = {0};
    int counts[K] = {0};
#pragma omp parallel for reduction(+ : sums, counts)
    for (int i = 0; i < size; i++) {
      int nearest = 0;
      for (int c = 1; c < K; c++) nearest += 2 * points[i] > centres[c - 1] + centres[c];
      sums[nearest] += points[i], counts[nearest]++;
    }
    for (int c = 0; c < K; c++)
      if (counts[c]) centres[c] = (int)(sums[c] / counts[c]);
  }
  return centres[2] + centres[K - 1];
}
