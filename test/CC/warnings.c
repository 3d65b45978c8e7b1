// RUN: frond-cc -Weverything -Wno-unsafe-buffer-usage -Wno-source-uses-openmp -Werror -c %s -o %t.o
// The C that stands in for a directive draws no warning of its own.
#include <omp.h>

static int own;
#pragma omp threadprivate(own)
struct pair {
  int first, second;
};
#pragma omp declare reduction(both : struct pair : omp_out.first += omp_in.first) initializer(omp_priv = {0, 0})
#pragma omp declare_induction(next : int) inductor(omp_var += omp_step) collector(omp_step * (int)omp_idx)

#pragma omp begin declare target
static int there;
#pragma omp end declare target
#pragma omp allocate(there) align(64)

static int fast(int x) { return x; }
#pragma omp declare variant(fast) match(construct = {parallel})
int slow(int x);
#pragma omp declare simd uniform(x)
int lane(int x);

#pragma omp begin declare variant match(device = {kind(host)})
static int chosen(void) { return 1; }
#pragma omp end declare variant

int all(int n, int *p, const double *q, _Bool flag);
int all(int n, int *p, const double *q, _Bool flag) {
  static int kept;
#pragma omp threadprivate(kept)
  struct pair sum = {0, 0};
  int i, step = 0;
#pragma omp parallel for reduction(both : sum) copyin(own) if (flag) schedule(dynamic, n) induction(step(1), next : step)
  for (i = 0; i < n; i++) {
    sum.first += slow(own + kept + step);
#pragma omp atomic
    p[0] += i;
#pragma omp cancel for
  }
#pragma omp parallel sections
  {
#pragma omp section
    p[0] = chosen();
#pragma omp section
    p[1] = there;
  }
#pragma omp task depend(iterator(k = 0 : n), in : p[k : 2]) depend(in : ([n][2])q, (p)[:n])
  p[0]++;
#pragma omp taskwait
#pragma omp metadirective when(user = {condition(n > 1)} : parallel) otherwise(nothing)
  p[2]++;
  switch (n) {
  case 0:
#pragma omp critical
    p[0]++;
    break;
  default:
    if (flag)
#pragma omp masked
      p[1]++;
    else
      p[2]++;
  }
  return sum.first;
}
