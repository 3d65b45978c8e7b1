// RUN: %{runs} %s -fopenmp-version=45
// At OpenMP 4.5 a dynamic schedule gives each thread ascending chunks.
#include <stdio.h>
#include <unistd.h>
int main(void) {
  int back = 0;
#pragma omp parallel num_threads(2) reduction(+ : back)
  {
    int previous = -1;
#pragma omp for schedule(dynamic)
    for (int i = 0; i < 200; ++i) {
      if (i % 4 == 0)
        usleep(300);
      back += i < previous;
      previous = i;
    }
  }
  if (!back)
    puts("ok");
  else
    printf("went back %d times\n", back);
}
