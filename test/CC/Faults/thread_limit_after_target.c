// RUN: %{runs} %s
// A target region leaves the thread limit as it was.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int main(void) {
  int before = omp_get_thread_limit(), level = -1, inner = 0;
#pragma omp target map(from : level)
  level = omp_get_level();
  int after = omp_get_thread_limit();
#pragma omp teams num_teams(1) thread_limit(2)
#pragma omp parallel
#pragma omp masked
  inner = omp_get_thread_limit();
  if (level == 0 && before == after && inner <= 2) puts("ok");
  else printf("before %d after %d in teams %d\n", before, after, inner);
}
