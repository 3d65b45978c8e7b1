/* Constructs for tool.c to count. None is so idle that Clang would drop it. */
#include <omp.h>

void report(const char *title);

enum { N = 20 };
static volatile int cells[N];

static void loops(void) {
#pragma omp parallel for
  for (int i = 0; i < N; ++i)
    cells[i] = i;
  report("static loop");

#pragma omp parallel
  {
#pragma omp for schedule(dynamic)
    for (int i = 0; i < N; ++i)
      cells[i] = i;
#pragma omp for schedule(guided) nowait
    for (int i = 0; i < N; ++i)
      cells[i] = i;
#pragma omp barrier
#pragma omp for schedule(static, 3)
    for (int i = 0; i < N; ++i)
      cells[i] = i;
#pragma omp for ordered
    for (int i = 0; i < N; ++i) {
#pragma omp ordered
      cells[0] = i;
    }
  }
  report("other loops");

  double sum = 0;
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < N; ++i)
    sum += cells[i];
  cells[0] = sum;
  report("reduction");
}

static void blocks(void) {
#pragma omp parallel
  {
#pragma omp sections
    {
      cells[0] = 1;
#pragma omp section
      cells[1] = 1;
    }
#pragma omp single
    cells[2] = 1;
#pragma omp masked
    cells[3] = 1;
#pragma omp critical
    cells[4] = 1;
  }
  report("blocks");
}

static void tasks(void) {
#pragma omp parallel
#pragma omp single
  {
    for (int i = 0; i < 4; ++i) {
#pragma omp task if (i % 2)
      cells[i] = i;
    }
#pragma omp taskwait
#pragma omp taskgroup
    for (int i = 0; i < 8; ++i) {
#pragma omp task depend(inout : cells[0])
      cells[0] = i;
    }
  }
  report("tasks");
}

int main(void) {
  cells[0] = omp_get_max_threads();
  report("start");
  loops();
  blocks();
  tasks();
}
