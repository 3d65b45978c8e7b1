// RUN: env OMP_SCHEDULE=nonmonotonic:dynamic %{runs} %s
// A conditional lastprivate is right when the run-time schedule lets threads steal.
#include <omp.h>
#include <stdio.h>
#include <unistd.h>
int main(void) {
  int last = -1;
#pragma omp parallel for schedule(runtime) lastprivate(conditional : last) num_threads(2)
  for (int i = 0; i < 200; ++i) {
    if (i < 100)
      usleep(500);
    if (i % 2 == 0)
      last = i;
  }
  if (last == 198)
    puts("ok");
  else
    printf("last = %d, not 198\n", last);
}
