// RUN: %{runs} %s
// A const pointer that is set in a region to a privatised global array points to the thread's copy.
#include <stdio.h>
#include <string.h>
static int scratch[8] = {-1};
int main(void) {
  int sum = 0;
#pragma omp parallel for private(scratch) reduction(+ : sum)
  for (int i = 0; i < 10; i++) {
    int *const work = scratch;
    memset(work, 0, sizeof scratch);
    work[1] = i;
    sum += work[1];
  }
  puts(sum == 45 && scratch[0] == -1 && scratch[1] == 0 ? "ok" : "wrong");
}
