// RUN: %{runs} %s
// Several target tasks take part in one task reduction.
#include <stdio.h>
#include <unistd.h>
int main(void) {
  long x = 0;
#pragma omp parallel num_threads(4)
#pragma omp single
#pragma omp taskgroup task_reduction(+ : x)
  for (int i = 0; i < 40; ++i) {
#pragma omp target in_reduction(+ : x) nowait
    {
      long seen = x;
      usleep(1000);
      x = seen + 1;
    }
  }
  if (x == 40)
    puts("ok");
  else
    printf("x = %ld, not 40\n", x);
}
