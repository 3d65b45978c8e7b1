// The edit distance of two strings, as a table of integers.
#include "Timer.h"

static int least(int a, int b) { return a < b ? a : b; }

__attribute__((noinline)) void align(int n, int m, const char *s, const char *t, int *table) {
  for (int i = 1; i <= n; i++)
    for (int j = 1; j <= m; j++)
      table[i * (m + 1) + j] =
          least(least(table[(i - 1) * (m + 1) + j], table[i * (m + 1) + j - 1]) + 1,
                table[(i - 1) * (m + 1) + j - 1] + (s[i - 1] != t[j - 1]));
}

int main(void) {
  static volatile int n = 3000;
  char *text = INPUT(char, 2 * n);
  int *table = INPUT(int, (n + 1) * (n + 1));
  double start = now();
  for (int round = 0; round < 10; round++) align(n, n, text + round, text + n, table);
  report(start, table, (n + 1) * (n + 1) * sizeof(int));
}
