// RUN: %{runs} %s
/* Checks collapse(3) over nests where inner bounds follow an outer index, with signed and unsigned indices. */
#include <stdio.h>
#include <string.h>
enum { S = 12 };
static int got[S][S][S], want[S][S][S];

static int compare(const char *what) {
  for (int x = 0; x < S; x++)
    for (int y = 0; y < S; y++)
      for (int z = 0; z < S; z++)
        if (got[x][y][z] != want[x][y][z]) {
          printf("%s (%d,%d,%d): ran %d times, want %d\n", what, x, y, z, got[x][y][z], want[x][y][z]);
          return 1;
        }
  memset(got, 0, sizeof got);
  memset(want, 0, sizeof want);
  return 0;
}

static int prism(int n) {
#pragma omp parallel for collapse(3)
  for (int x = 0; x < n; x++)
    for (int y = 0; y <= x; y++)
      for (int z = 2; z < 7; z++) {
#pragma omp atomic
        got[x][y][z]++;
      }
  for (int x = 0; x < n; x++)
    for (int y = 0; y <= x; y++)
      for (int z = 2; z < 7; z++) want[x][y][z]++;
  return compare("prism");
}

static int pyramid(unsigned n) {
#pragma omp parallel for collapse(3)
  for (unsigned x = 0; x < n; x++)
    for (unsigned y = x; y < n; y++)
      for (unsigned z = y; z < n; z++) {
#pragma omp atomic
        got[x][y][z]++;
      }
  for (unsigned x = 0; x < n; x++)
    for (unsigned y = x; y < n; y++)
      for (unsigned z = y; z < n; z++) want[x][y][z]++;
  return compare("pyramid");
}

int main(void) {
  for (int n = 1; n <= S; n += 5)
    if (prism(n) || pyramid((unsigned)n)) return 1;
  puts("ok");
  return 0;
}
