// An integer sum and a maximum over all pairs.
#include "Timer.h"

__attribute__((noinline)) long compare(int n, const int *x, const int *y, int *widest) {
  long close = 0;
  int most = 0;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i; j++) {
      int gap = abs(x[i] - x[j]) + abs(y[i] - y[j]);
      if (gap < 9) close++;
      if (gap > most) most = gap;
    }
  *widest = most;
  return close;
}

int main(void) {
  static volatile int n = 50000;
  int *x = INPUT(int, 2 * n), widest;
  double start = now();
  long result = compare(n, x, x + n, &widest);
  result += widest;
  report(start, &result, sizeof(result));
}
