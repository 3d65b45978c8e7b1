// RUN: %{runs} %s
// RUN: %{runs} %s -std=gnu23
// Array sections and shaping on any expression.
#include "check.h"

static int *same(int *p) { return p; }

static void pause_briefly(void) {
  for (double start = omp_get_wtime(); omp_get_wtime() < start + 0.002;)
    ;
}

// All of these name the storage that starts at cells[3].
static void dependences(int three) {
  int cells[9] = {0}, *p = cells, **pp = &p;
#pragma omp parallel
#pragma omp single
  {
#pragma omp task depend(out : cells[3 : 3])
    pause_briefly(), cells[3] = 1;
#pragma omp task depend(inout : (p + 3)[: three])
    pause_briefly(), cells[3] *= 2;
#pragma omp task depend(inout : (*pp)[three ? 3 : 0 : 3]) affinity((p)[0 : 2])
    pause_briefly(), cells[3] += 3;
#pragma omp task depend(inout : (([three][three])p)[1 : 1][:])
    pause_briefly(), cells[3] *= 4;
#pragma omp task depend(iterator(k = 1 : 2), inout : ([3])(p + 3 * k))
    pause_briefly(), cells[3] += 5;
#pragma omp task depend(inout : same(p)[3 : 3])
    cells[3] *= 6;
  }
#pragma omp parallel task num_threads(1) depend(iterator(k = 0 : three), out : p[k])
  cells[3]++;
  CHECK(cells[3] == 151);
}

static void mapped(int two) {
  int scalar = 0, cells[4] = {0}, *p = cells;
  struct { int a, b[2]; } s = {0, {0}};
#pragma omp target map(tofrom : (scalar), (s).a, (s).b[0 : two], (p + 1)[0 : two]) defaultmap(none)
  scalar = s.a = s.b[1] = p[1] = 1;
#pragma omp target update to(([two][2])p) from((cells)[0 ::two])
#pragma omp target update to(cells[:two], s.b[1:])
#pragma omp target update to(iterator(k = 0 : two) : (p + k)[0 : 1])
  CHECK(scalar == 1 && s.a == 1 && s.b[1] == 1 && cells[1] == 1);
}

int main(int argc, char **argv) {
  (void)argv;
  dependences(argc + 2);
  mapped(argc + 1);
  puts("ok");
}
