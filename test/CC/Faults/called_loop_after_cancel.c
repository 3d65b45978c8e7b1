// RUN: %{runs} %s
// The threads that remain run a called nowait loop after the primary thread has cancelled.
#include <omp.h>
#include <stdio.h>
double sum;
static void add(void) {
#pragma omp for reduction(+ : sum) nowait
  for (int i = 0; i < 100; i++)
    sum += i;
}
int main(void) {
#pragma omp parallel num_threads(2)
  {
    if (omp_get_thread_num() == 0) {
#pragma omp cancel parallel
    }
    add();
  }
  puts("ok");
}
