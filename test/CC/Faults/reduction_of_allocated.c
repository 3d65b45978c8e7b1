// RUN: %{runs} %s
// An automatic variable from an allocator is reduced as a private one, where it is one.
#include <stdio.h>
static long total;
static int orphaned(void) {
  long r = 0, t[2] = {0, 0};
#pragma omp allocate(r, t)
#pragma omp for reduction(+ : r, total, t[0:2])
  for (int i = 0; i < 100; ++i) r += i, total += i, t[1] += i;
#pragma omp simd reduction(+ : r)
  for (int i = 0; i < 100; ++i) r += i;
#pragma omp loop bind(thread) reduction(+ : r)
  for (int i = 0; i < 100; ++i) r += i;
  return r != 3 * 4950 || t[1] != 4950;
}
int main(void) {
  int bad = 0, shared = 0;
#pragma omp allocate(shared)
#pragma omp parallel reduction(| : bad)
  {
    int own = 0;
#pragma omp allocate(own)
    bad |= orphaned();
#pragma omp for reduction(+ : shared, own)
    for (int i = 0; i < 100; ++i) shared += i, own += i;
    bad |= own != 4950;
  }
  puts(!bad && total == 4950 && shared == 4950 ? "ok" : "bad");
}
