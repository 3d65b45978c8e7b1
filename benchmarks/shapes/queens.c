/* Queens on a board of about log2(size) rows: a task for each placement. */
#define SIZE 1000
#include "shape.h"

struct board { signed char column[32]; };
static long found;

static void place(int n, int row, struct board b) {
  if (row == n) {
#pragma omp atomic
    found++;
    return;
  }
  for (int c = 0; c < n; c++) {
    int safe = 1;
    for (int r = 0; r < row && safe; r++)
      safe = b.column[r] != c && abs(b.column[r] - c) != row - r;
    if (!safe) continue;
    b.column[row] = c;
#pragma omp task
    place(n, row + 1, b);
  }
#pragma omp taskwait
}

static void prepare(int size) { (void)size; }

static uint64_t run(int size) {
#pragma omp parallel
#pragma omp single
  place(32 - __builtin_clz(size), 0, (struct board){{0}});
  return found;
}
