// RUN: %{runs} %s
#include "check.h"
#include <unistd.h>

struct point {
  double x, y;
};
static void shift(struct point *p, float by) { p->x += by, p->y -= 2 * by; }
static unsigned power(unsigned base, long long n) { return n ? base * power(base, n - 1) : 1; }

#pragma omp declare_induction(slide : (struct point, float), (struct point, short)) inductor(shift(&omp_var, omp_step)) collector(omp_step * omp_idx)
#pragma omp declare_induction(twice : unsigned) inductor(omp_var *= omp_step) collector(power(omp_step, 2 * omp_idx))

int main(void) {
  struct point p = {1, 1}, q = {0, 0};
  short three = 3;
  unsigned u = 1;
#pragma omp parallel for schedule(dynamic, 3) induction(step(0.5f), slide : p) induction(step(three), slide : q) induction(step(2), twice : u)
  for (int i = 0; i < 10; ++i) {
    CHECK(p.x == 1 + 0.5 * i && p.y == 1 - i && q.x == 3 * i && u == 1u << 2 * i);
    shift(&p, 0.5f), shift(&q, three), u *= 4;
  }
  CHECK(p.x == 6 && q.y == -60 && u == 1 << 20);

  // A declaration in a block hides a built-in operator, and only there.
  long n = 0;
  {
#pragma omp declare_induction(+ : long) inductor(omp_var -= omp_step) collector(omp_step * omp_idx)
#pragma omp single taskloop induction(step(three + 2), + : n)
    for (int i = 0; i < 10; ++i)
      CHECK(n == -5 * i), n -= 5;
  }
#pragma omp simd induction(step(5), + : n)
  for (int i = 0; i < 10; ++i)
    CHECK(n == 5 * i - 50), n += 5;

  u = 1;
#pragma omp teams distribute parallel for simd num_teams(3) dist_schedule(static, 2) induction(step(5), + : n) induction(step(3), * : u)
  for (int i = 0; i < 13; ++i)
    CHECK(n == 5 * i && u == power(3, i)), n += 5, u *= 3;
  CHECK(n == 65 && u == power(3, 13));
  // The team with the last iteration is done before the other starts.
#pragma omp teams num_teams(2)
  {
    usleep(omp_get_team_num() == 0 ? 5000 : 0);
#pragma omp distribute induction(step(-1), + : n)
    for (int i = 0; i < 4; ++i)
      CHECK(n == 65 - i), --n;
  }
  CHECK(n == 61);
  puts("ok");
}
