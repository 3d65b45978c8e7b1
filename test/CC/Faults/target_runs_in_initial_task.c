// RUN: %{runs} %s
// A target region runs in an initial task, which is neither explicit nor final.
#include <omp.h>
#include <stdio.h>
int main(void) {
  int explicit_ = -1;
  omp_set_num_threads(2);
#pragma omp target map(explicit_)
  explicit_ = omp_in_explicit_task();
  int fin = -1;
#pragma omp task final(1) shared(fin)
#pragma omp target map(fin)
  fin = omp_in_final();
#pragma omp taskwait
  if (!explicit_ && !fin)
    puts("ok");
  else
    printf("explicit %d final %d\n", explicit_, fin);
}
