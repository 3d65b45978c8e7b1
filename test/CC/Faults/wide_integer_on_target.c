// RUN: %{runs} %s -std=gnu23
// A bit-precise integer of any width is a scalar, so a target region copies it.
#include "check.h"

int main(void) {
  _BitInt(256) x = 1, y = 1;
  int seen = 0;
#pragma omp target map(from : seen)
  seen = (int)(++x + ++y);
  CHECK(seen == 4 && x == 1 && y == 1);

#pragma omp target defaultmap(tofrom : aggregate) map(y)
  x = y = 2;
  CHECK(x == 1 && y == 2);

  // The threads share the region's one copy.
  int threads = 0;
#pragma omp target parallel map(seen, threads)
  {
#pragma omp critical
    ++x, ++threads;
#pragma omp barrier
#pragma omp single
    seen = (int)x;
  }
  CHECK(seen == threads + 1 && x == 1);

#pragma omp target teams distribute parallel for reduction(+ : y)
  for (int i = 0; i < 4; i++)
    y += x;
  CHECK(y == 6);

#pragma omp target defaultmap(tofrom : scalar)
  x = 3;
  CHECK(x == 3);
  puts("ok");
}
