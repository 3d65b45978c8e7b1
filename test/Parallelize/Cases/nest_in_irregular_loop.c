/* Checks an affine nest that uses the counter and the state of an enclosing loop whose trip count is not affine. */
#include <stdio.h>
enum { N = 320 };
static unsigned plane[N][N], wave[2 * N];

__attribute__((noinline)) int kernel(int n, int state) {
  int turn = 0;
  while (state != 1) {
    for (int r = turn; r < n; r++)
      for (int c = 0; c < n - turn; c++) plane[r][c] = plane[r][c] * 3 + wave[c + 2 * turn] + (unsigned)state;
    state = state % 2 ? 3 * state + 1 : state / 2;
    turn++;
  }
  return turn;
}

int main(void) {
  static volatile int size = N, start = 11;
  for (int k = 0; k < 2 * N; k++) wave[k] = (unsigned)(k * k % 251);
  unsigned long long sum = (unsigned)kernel(size, start);
  for (int r = 0; r < N; r++)
    for (int c = 0; c < N; c++) sum = sum * 31 + plane[r][c];
  printf("%llu\n", sum % 1000000007);
  return 0;
}

// RUN: %{same} %s | FileCheck %s
// CHECK: fork in kernel.
