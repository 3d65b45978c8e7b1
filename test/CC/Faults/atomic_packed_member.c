// RUN: %{runs} %s
// Atomic reads and writes of a packed member that straddles two cache lines are never torn.
#include <omp.h>
#include <stdio.h>
_Alignas(64) struct __attribute__((packed)) { char pad[60]; long value; } record;
int main(void) {
  int torn = 0;
#pragma omp parallel num_threads(2) reduction(| : torn)
  for (double stop = omp_get_wtime() + 0.05; omp_get_wtime() < stop;)
    for (long i = 0; i < 200; i++)
      if (omp_get_thread_num() == 0) {
#pragma omp atomic write
        record.value = -(i & 1);
      } else {
        long seen;
#pragma omp atomic read
        seen = record.value;
        torn |= seen != 0 && seen != -1;
      }
  puts(torn ? "wrong" : "ok");
}
