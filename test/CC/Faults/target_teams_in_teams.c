// RUN: %{runs} %s
// A target region in a league may start a league of its own.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int main(void) {
  int sum[2] = {0, 0};
#pragma omp teams num_teams(2)
#pragma omp parallel num_threads(1)
  {
    int t = omp_get_team_num(), s = 0;
#pragma omp target teams distribute num_teams(2) reduction(+ : s)
    for (int i = 0; i < 100; ++i) s += i;
    sum[t] = s;
  }
  if (sum[0] == 4950 && sum[1] == 4950) puts("ok"); else printf("%d %d\n", sum[0], sum[1]);
}
