// RUN: %{runs} %s
/* Checks that clauses on compound constructs reach the right leaves: if with a name modifier, firstprivate, lastprivate, linear and reduction. */
#include <omp.h>
#include <stdio.h>
enum { N = 120 };
static volatile int no = 0;

int main(void) {
  int off = no, team = 0, bad = 0;
  long want = 11;
  for (int k = 0; k < N; k++) want += 3 * k;
#pragma omp parallel
#pragma omp masked
  team = omp_get_num_threads();

  long sum = 11;
  int scale = 3, last = -1, width = 0;
#pragma omp parallel masked taskloop if(taskloop : off) firstprivate(scale) lastprivate(last) reduction(+ : sum) reduction(max : width)
  for (int k = 0; k < N; k++) {
    sum += scale * k;
    last = k + scale;
    width = omp_get_num_threads();
  }
  if (sum != want || last != N + 2 || width != team) {
    printf("parallel masked taskloop: got %ld,%d,%d want %ld,%d,%d\n", sum, last, width, want, N + 2, team);
    bad = 1;
  }

  int pos = 4, k;
  sum = 11;
#pragma omp parallel for simd if(simd : off) linear(pos : 3) lastprivate(k) reduction(+ : sum)
  for (k = 0; k < N; k++) {
    sum += pos - 4;
    pos += 3;
  }
  if (sum != want || pos != 4 + 3 * N || k != N) {
    printf("parallel for simd: got %ld,%d,%d want %ld,%d,%d\n", sum, pos, k, want, 4 + 3 * N, N);
    bad = 1;
  }

  sum = 11;
#pragma omp teams distribute parallel for num_teams(2) firstprivate(scale) lastprivate(last) reduction(+ : sum)
  for (int m = 0; m < N; m++) {
    sum += scale * m;
    last = -m;
  }
  if (sum != want || last != 1 - N) {
    printf("teams distribute parallel for: got %ld,%d want %ld,%d\n", sum, last, want, 1 - N);
    bad = 1;
  }
  if (!bad) puts("ok");
  return bad;
}
