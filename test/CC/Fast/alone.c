// A short loop is not forked, unless its body could tell.
// RUN: %{counts} %s
#include "calls.h"
#include <math.h>

enum { N = 40000 };
static int a[N];
static _Thread_local int own;

static int twice(int x) { return 2 * x; }
static int thread(void) { return omp_get_thread_num(); }

static void byLength(int n, int isShort) {
  double sum = 0;
  int last = -1, offset = 3;
#pragma omp parallel for reduction(+ : sum) lastprivate(last)                  \
    firstprivate(offset) schedule(static)
  for (int i = 0; i < n; i++)
    sum += last = a[i] = twice(i) + offset + (int)sqrt(i % 2);
  CALLED(forks, !(FAST && isShort));
  CHECK(sum == (double)n * (n + 2) + n / 2);
  CHECK(n == 0 || last == a[n - 1]);
}

static void inTeam(void) {
  // It is not the team around that shares the loop.
#pragma omp parallel num_threads(3)
  {
    int b[10] = {0}, sum = 0;
#pragma omp parallel for schedule(dynamic) reduction(+ : sum)
    for (int i = 0; i < 10; i++)
      sum += b[i] = i;
    CHECK(sum == 45 && b[9] == 9);
  }
  forks = 0;
}

static void observers(void) {
  int threads = omp_get_max_threads();
#pragma omp parallel for
  for (int i = 0; i < threads; i++)
    a[i] = thread();
  CALLED(forks, 1);
  CHECK(a[threads - 1] == threads - 1);

#pragma omp parallel for
  for (int i = 0; i < threads; i++)
    own++;
  CALLED(forks, 1);
  CHECK(own == 1);

  int count = 0;
#pragma omp parallel for firstprivate(count) schedule(static, 1)
  for (int i = 0; i < 2 * threads; i++)
    a[i] = count++;
  CALLED(forks, 1);
  CHECK(a[2 * threads - 1] == 1);

#pragma omp parallel for reduction(+ : count) schedule(static, 1)
  for (int i = 0; i < 2 * threads; i++)
    a[i] = count++;
  CALLED(forks, 1);
  CHECK(a[2 * threads - 1] == 1);

#pragma omp parallel for num_threads(2)
  for (int i = 0; i < 4; i++)
    a[i] = i;
  CALLED(forks, 1);

#pragma omp parallel for if (1)
  for (int i = 0; i < 4; i++)
    a[i] = i;
  CALLED(forks, 1);

  // Nothing says how long an inner loop takes.
#pragma omp parallel for
  for (int i = 0; i < 2; i++)
    for (int j = 0; j < threads; j++)
      a[i] += j;
  CALLED(forks, 1);
}

static void set(int *to, int value) { *to = value; }

static void privates(void) {
  int threads = omp_get_max_threads(), x, y;
  _Complex double z;
  // Every path writes these before it reads them.
#pragma omp parallel for private(x, z) lastprivate(y) schedule(static, 1)
  for (int i = 0; i < 8; i++) {
    if (i % 2)
      x = i;
    else
      x = -i;
    z = x;
    a[i] = y = __real__ z + __imag__ z;
  }
  CALLED(forks, !FAST);
  CHECK(a[6] == -6 && y == 7);

#pragma omp parallel for lastprivate(y) schedule(static, 1)
  for (int i = 0; i < 2 * threads; i++)
    a[i] = y = i < threads ? i : y;
  CALLED(forks, 1);
  CHECK(a[threads] == 0 && y == threads - 1);

#pragma omp parallel for private(z) schedule(static, 1)
  for (int i = 0; i < 2 * threads; i++) {
    __real__ z = 1;
    if (i < threads)
      __imag__ z = i;
    a[i] = __imag__ z;
  }
  CALLED(forks, 1);
  CHECK(a[threads] == 0);

#pragma omp parallel for private(x) schedule(static, 1)
  for (int i = 0; i < 2 * threads; i++) {
    if (i < threads)
      set(&x, i);
    a[i] = x;
  }
  CALLED(forks, 1);
  CHECK(a[threads] == 0);

  // Neither of these is an update by the reduction's operator.
  x = y = 0;
#pragma omp parallel for reduction(+ : x) schedule(static, 1)
  for (int i = 0; i < 2 * threads; i++)
    x = 1;
  CALLED(forks, 1);
#pragma omp parallel for reduction(+ : y) schedule(static, 1)
  for (int i = 0; i < 2 * threads; i++)
    y = 2 * y + 1;
  CALLED(forks, 1);
  CHECK(x == threads && y == 3 * threads);
}

int main(void) {
  byLength(0, 1), byLength(1, 1), byLength(50, 1), byLength(N, 0);
  inTeam();
  observers();
  privates();
  puts("ok");
}
