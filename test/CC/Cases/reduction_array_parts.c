// RUN: %{runs} %s
/* Checks reductions on one array element, on a section with a run-time offset and length, and on rows of a matrix. */
#include <stdio.h>
enum { N = 500, LEN = 16 };
struct result { long one[4], part[LEN], grid[4][3]; };

static void fill(struct result *r) {
  for (int k = 0; k < 4; k++) r->one[k] = 7 + k;
  for (int k = 0; k < LEN; k++) r->part[k] = 100 * k;
  for (int k = 0; k < 12; k++) r->grid[k / 3][k % 3] = 40 * k;
}

static int differs(const char *what, const long *got, const long *want, int n) {
  for (int k = 0; k < n; k++)
    if (got[k] != want[k]) {
      printf("%s[%d]: got %ld want %ld\n", what, k, got[k], want[k]);
      return 1;
    }
  return 0;
}

static int trial(int from, int count) {
  struct result got, want;
  fill(&got);
  fill(&want);
  long one[4], grid[4][3], *part = got.part;
  for (int k = 0; k < 4; k++) one[k] = got.one[k];
  for (int k = 0; k < 12; k++) grid[k / 3][k % 3] = got.grid[k / 3][k % 3];
#pragma omp parallel
#pragma omp for reduction(+ : one[2], part[from:count]) reduction(min : grid[1:2][0:3])
  for (int k = 0; k < N; k++) {
    one[2] += k % 9;
    part[from + k % count] += k;
    if (600 - k < grid[1 + k % 2][k % 3]) grid[1 + k % 2][k % 3] = 600 - k;
  }
  for (int k = 0; k < N; k++) {
    want.one[2] += k % 9;
    want.part[from + k % count] += k;
    if (600 - k < want.grid[1 + k % 2][k % 3]) want.grid[1 + k % 2][k % 3] = 600 - k;
  }
  int bad = differs("one", one, want.one, 4) | differs("part", part, want.part, LEN);
  for (int r = 0; r < 4; r++) bad |= differs("grid row", grid[r], want.grid[r], 3);
  return bad;
}

int main(void) {
  if (trial(0, LEN) || trial(5, 7) || trial(LEN - 1, 1)) return 1;
  puts("ok");
  return 0;
}
