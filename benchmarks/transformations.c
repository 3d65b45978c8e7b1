// Times loop transformations against the same loops written by hand:
//
//   frond-cc -O2 benchmarks/transformations.c && OMP_NUM_THREADS=1 ./a.out

#include <omp.h>
#include <stdio.h>
#include <string.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define UP(i, n) for (int i = 0; i < (n); i++)
#define GRID(i, n, size) for (int i = 0; i < (n); i += (size))
#define TILE(i, from, size, n)                                                 \
  for (int i = (from); i < MIN((from) + (size), n); i++)

enum { SIDE = 264 };
typedef float Row[SIDE];
#define KERNEL(name)                                                           \
  __attribute__((noinline)) static void name(                                  \
      int n, Row *restrict a, const Row *restrict b, const Row *restrict c)

KERNEL(product) {
#pragma omp tile sizes(32, 32, 32)
  UP(i, n) UP(k, n) UP(j, n) a[i][j] += b[i][k] * c[k][j];
}
KERNEL(product_by_hand) {
  GRID(I, n, 32) GRID(K, n, 32) GRID(J, n, 32)
  TILE(i, I, 32, n) TILE(k, K, 32, n) TILE(j, J, 32, n)
    a[i][j] += b[i][k] * c[k][j];
}

KERNEL(transpose) {
#pragma omp parallel for collapse(2)
#pragma omp tile sizes(8, 8)
  UP(i, n) UP(j, n) a[i][j] += b[j][i];
}
KERNEL(transpose_by_hand) {
#pragma omp parallel for collapse(2)
  GRID(I, n, 8) GRID(J, n, 8)
  TILE(i, I, 8, n) TILE(j, J, 8, n) a[i][j] += b[j][i];
}

KERNEL(any_size) {
#pragma omp tile sizes(n / 4, n / 4)
  UP(i, n) UP(j, n) a[i][j] += b[i][j + 1] + c[i + 1][j];
}
KERNEL(any_size_by_hand) {
  GRID(I, n, n / 4) GRID(J, n, n / 4)
  TILE(i, I, n / 4, n) TILE(j, J, n / 4, n) a[i][j] += b[i][j + 1] + c[i + 1][j];
}

KERNEL(turned) {
#pragma omp interchange apply(nothing, reverse)
  UP(j, n) UP(i, n) a[i][j] += b[i][j];
}
KERNEL(turned_by_hand) {
  UP(i, n) for (int j = n - 1; j >= 0; j--) a[i][j] += b[i][j];
}

KERNEL(fused) {
  UP(i, n) {
#pragma omp fuse
    {
      UP(j, n) a[i][j] += b[i][j];
      UP(j, n - 3) a[i][j] -= c[i][j];
    }
  }
}
KERNEL(fused_by_hand) {
  UP(i, n) {
    UP(j, n - 3) a[i][j] += b[i][j], a[i][j] -= c[i][j];
    for (int j = n - 3; j < n; j++)
      a[i][j] += b[i][j];
  }
}

static Row results[2][SIDE], left[SIDE], right[SIDE];
typedef void Kernel(int, Row *, const Row *, const Row *);

/// Prints the least of 200 runs of each. Returns whether the results agree.
static int compare(const char *name, Kernel *directive, Kernel *by_hand) {
  static volatile int n = SIDE - 5;
  double least[2] = {1e9, 1e9};
  memset(results, 0, sizeof results);
  UP(run, 200) UP(which, 2) {
    double start = omp_get_wtime();
    (which ? by_hand : directive)(n, results[which], left, right);
    double time = omp_get_wtime() - start;
    least[which] = MIN(least[which], time);
  }
  printf("%-10s %8.1f us, by hand %8.1f us\n", name, 1e6 * least[0],
         1e6 * least[1]);
  return memcmp(results[0], results[1], sizeof results[0]) == 0;
}
#define COMPARE(name) compare(#name, name, name##_by_hand)

int main(void) {
  UP(i, SIDE) UP(j, SIDE) left[i][j] = (i + j) % 3, right[i][j] = i * j % 2;
  return !(COMPARE(product) && COMPARE(transpose) && COMPARE(any_size) &&
           COMPARE(turned) && COMPARE(fused));
}
