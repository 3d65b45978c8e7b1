// RUN: %{runs} %s
// A task's cancellation point notices that its parallel region is cancelled.
#include <omp.h>
#include <stdio.h>
#include <unistd.h>
int main(void) {
  int started = 0, rounds = 0;
#pragma omp parallel num_threads(2)
  if (omp_get_thread_num() == 0) {
#pragma omp taskgroup
#pragma omp task
    for (int i = 0; i < 200; ++i) {
#pragma omp atomic write
      started = 1;
      usleep(1000);
      ++rounds;
#pragma omp cancellation point taskgroup
    }
  } else {
    for (int s = 0; !s;) {
#pragma omp atomic read
      s = started;
    }
#pragma omp cancel parallel
  }
  if ((rounds < 200) == omp_get_cancellation())
    puts("ok");
  else
    puts("the task never noticed");
}
