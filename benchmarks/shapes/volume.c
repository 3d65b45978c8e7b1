/* A seven-point stencil on a structure's fields, with collapse(3). */
#define SIZE 96
#include "shape.h"

struct grid { int nx, ny, nz, *cells; };
static struct grid grids[2];

static void prepare(int size) {
  for (struct grid *g = grids; g < grids + 2; g++) {
    g->nx = g->ny = g->nz = size;
    NEW(g->cells, size * size * size);
    for (int i = 0; i < size * size * size; i++) g->cells[i] = mix(i) % 100000;
  }
}

#define AT(g, z, y, x) g->cells[((z) * g->ny + (y)) * g->nx + (x)]

__attribute__((noinline)) void smooth(const struct grid *a, struct grid *b) {
#pragma omp parallel for collapse(3)
  for (int z = 1; z < a->nz - 1; z++)
    for (int y = 1; y < a->ny - 1; y++)
      for (int x = 1; x < a->nx - 1; x++)
        AT(b, z, y, x) = (2 * AT(a, z, y, x) + AT(a, z - 1, y, x) + AT(a, z + 1, y, x) +
                          AT(a, z, y - 1, x) + AT(a, z, y + 1, x) + AT(a, z, y, x - 1) +
                          AT(a, z, y, x + 1)) >> 3;
}

static uint64_t run(int size) {
  for (int step = 0; step < 10; step++) smooth(grids + step % 2, grids + 1 - step % 2);
  return AT(grids, size / 2, size / 2, size / 2);
}
