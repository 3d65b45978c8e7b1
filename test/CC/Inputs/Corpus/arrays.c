// Arrays of variable length, typeof, designators and flexible arrays.
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

static int ticks;

static long total(int rows, int columns, int grid[static rows][columns]) {
  long sum = 0;
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++)
      sum += grid[i][j] * (long)sizeof grid[i];
  return sum;
}

static long variable(int n) {
  int at = 0, m = n + 1;
  long sum = 0;
  int grid[n][m];
  typedef int line[m++];
  typeof(grid[at++]) row;
  typeof(grid[at++]) *cursor = grid;
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < 5; j++)
      grid[i][j] = i * j + m;
  }
  for (int j = 0; j < 5; j++)
    row[j] = cursor[1][j];
  for (int i = 0; i < 3; i++) {
    line other;
    typeof_unqual(*cursor) third;
    sum += sizeof other + sizeof third + sizeof(char[m + i]) + row[i];
    sum += sizeof(*(char (*)[m])grid) + sizeof grid[at++ % n];
    sum += sizeof(typeof(int[m][i + 1]));
    m++;
  }
  {
    __auto_type next = cursor + 1;
    int (*flat)[n * (n + 1)] = (int (*)[n * (n + 1)])grid;
    sum += (*next)[2] + (next - cursor) + (*flat)[7];
  }
  {
    typedef char scratch[m + ticks++];
    sum += sizeof(scratch) + sizeof(scratch);
  }
  return sum + at + m + total(n, n + 1, grid);
}

struct packet {
  int size;
  short cells[];
};
struct old_packet {
  int size;
  short cells[0];
};
struct nothing {};
static struct packet fixed = {3, {5, 6, 7}};
union number {
  int whole;
  float real;
};

static long initializers(int seed) {
  long sum = 0;
  struct nothing none = {};
  int empty[0];
  int index = seed % 3;
  {
    int run[8] = {[0 ... 2] = seed + 1, [5] = seed + ticks++, 9};
    struct { int x, y; struct { int z[2]; }; } point = {.y = seed, .z[1] = index};
    for (int i = 0; i < 8; i++)
      sum += run[i] * (i + point.y + point.z[1]);
  }
  {
    int *literal = (int[]){seed, seed + 1, index};
    sum += literal[index] + ((union number)seed).whole;
  }
  sum += offsetof(struct packet, cells[index]) + fixed.cells[index];
  {
    struct nothing other = none;
    sum += sizeof other + sizeof empty + (empty != NULL);
  }
  struct old_packet *heap = calloc(1, sizeof *heap + 4 * sizeof(short));
  for (int i = 0; i < 4; i++)
    heap->cells[i] += i + seed;
  void *bytes = heap->cells;
  bytes += 2;
  sum += *(short *)bytes;
  free(heap);
  return sum;
}

static int table[6] = {1, 2, 3, 4, 5, 6};
static int constants(void) {
  int sum = 0;
  const int width = 4;
  {
    int *const start = table + 1;
    const int twice = width * 2;
    static const int *const kept = &table[2];
    static int calls = twice;
    enum { Eight = twice };
    sum += *start + *kept + calls++ + Eight;
  }
  return sum;
}

int main(void) {
  printf("%ld\n", variable(4));
  printf("%ld\n", initializers(5));
  printf("%d %d\n", constants(), ticks);
}
