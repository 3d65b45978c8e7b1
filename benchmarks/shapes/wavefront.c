/* Edit distance, with doacross on every cell. */
#define SIZE 1000
#include "shape.h"

static int *table;
static char *text;

static void prepare(int size) {
  NEW(table, (size + 1L) * (size + 1)), NEW(text, 2 * size + 2);
  for (int i = 0; i <= size; i++) table[i] = table[i * (size + 1L)] = i;
  for (int i = 0; i < 2 * size + 2; i++) text[i] = mix(i) % 4;
}

static uint64_t run(int size) {
  int(*d)[size + 1] = (void *)table;
#pragma omp parallel for ordered(2) schedule(static, 1)
  for (int i = 1; i <= size; i++)
    for (int j = 1; j <= size; j++) {
#pragma omp ordered depend(sink : i - 1, j) depend(sink : i, j - 1)
      int edit = 1 + (d[i - 1][j] < d[i][j - 1] ? d[i - 1][j] : d[i][j - 1]);
      int keep = d[i - 1][j - 1] + (text[i] != text[size + j]);
      d[i][j] = edit < keep ? edit : keep;
#pragma omp ordered depend(source)
    }
  return d[size][size];
}
