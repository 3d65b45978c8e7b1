// RUN: env OMP_MAX_TASK_PRIORITY=5 %{runs} %s
// Recursive untied tasks with a priority finish.
#include <stdio.h>
static int leaves(int depth) {
  int a = 0, b = 0;
  if (depth == 0)
    return 1;
#pragma omp task shared(a) untied priority(1)
  a = leaves(depth - 1);
#pragma omp task shared(b) untied priority(1)
  b = leaves(depth - 1);
#pragma omp taskwait
  return a + b;
}
int main(void) {
  int n = 0;
#pragma omp parallel num_threads(2)
#pragma omp single
  n = leaves(8);
  puts(n == 256 ? "ok" : "wrong");
}
