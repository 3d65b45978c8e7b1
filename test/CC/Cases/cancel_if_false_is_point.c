// RUN: %{runs} %s
/* Checks that cancel with a false if clause starts no cancellation but still acts as a cancellation point. */
#include <omp.h>
#include <stdio.h>
static volatile int no = 0;

int main(void) {
  int before = 0, after = 0;
#pragma omp parallel
#pragma omp single
#pragma omp taskgroup
#pragma omp task shared(before, after)
  {
#pragma omp cancel taskgroup if(no)
    before = 1;
#pragma omp task if(0)
    {
#pragma omp cancel taskgroup
    }
#pragma omp cancel taskgroup if(no)
    after = 1;
  }
  const int want = !omp_get_cancellation();
  if (before != 1 || after != want) {
    printf("got before=%d after=%d want 1,%d\n", before, after, want);
    return 1;
  }
  puts("ok");
  return 0;
}
