// RUN: %{runs} %s
// A target region does not see the league around it.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int main(void) {
  int num[2] = {-1, -1}, all[2] = {-1, -1};
#pragma omp teams num_teams(2)
#pragma omp parallel num_threads(1)
  {
    int t = omp_get_team_num(), a, b;
#pragma omp target map(from : a, b)
    { a = omp_get_team_num(); b = omp_get_num_teams(); }
    num[t] = a; all[t] = b;
  }
  if (!num[0] && !num[1] && all[0] == 1 && all[1] == 1) puts("ok");
  else printf("%d/%d %d/%d\n", num[0], all[0], num[1], all[1]);
}
