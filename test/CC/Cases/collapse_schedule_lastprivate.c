// RUN: %{runs} %s
/* Checks that a collapsed strided nest runs each point once under every schedule and leaves both lastprivate indices one step past the end. */
#include <omp.h>
#include <stdio.h>
#include <string.h>
enum { H = 30, W = 20 };
static int visits[H][W];

static int trial(const char *name, omp_sched_t kind, int chunk, int top, int width) {
  int row = -1, col = -1, tag = -1;
  memset(visits, 0, sizeof visits);
  omp_set_schedule(kind, chunk);
#pragma omp parallel for collapse(2) schedule(runtime) lastprivate(row, col, tag)
  for (row = top; row >= 2; row -= 4)
    for (col = 1; col < width; col += 3) {
#pragma omp atomic
      visits[row][col]++;
      tag = row * 100 + col;
    }
  int r, c = -1, t = -1;
  for (r = top; r >= 2; r -= 4)
    for (c = 1; c < width; c += 3) {
      visits[r][c]--;
      t = r * 100 + c;
    }
  for (int k = 0; k < H * W; k++)
    if (visits[k / W][k % W]) {
      printf("%s: point (%d,%d) count is off by %d\n", name, k / W, k % W, visits[k / W][k % W]);
      return 1;
    }
  if (row != r || col != c || tag != t) {
    printf("%s: got %d,%d,%d want %d,%d,%d\n", name, row, col, tag, r, c, t);
    return 1;
  }
  return 0;
}

int main(void) {
  if (trial("static", omp_sched_static, 0, 29, 18) || trial("static,4", omp_sched_static, 4, 27, 20) ||
      trial("dynamic,5", omp_sched_dynamic, 5, 28, 17) || trial("guided,2", omp_sched_guided, 2, 26, 19) ||
      trial("one point", omp_sched_static, 0, 3, 2))
    return 1;
  puts("ok");
  return 0;
}
