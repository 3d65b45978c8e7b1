// Unchecked, each of these makes isl's numbers grow for minutes within the
// quota. The timeout only guards against that.
// RUN: timeout 60 frond-cc -O1 -fauto-parallel -Rpass=frond -Rpass-missed=frond -c %s -o %t.o \
// RUN:   -Xclang -verify
// expected-remark@*:* 5+ {{parallelized}}
#include <string.h>

void wrapped_row(int m, unsigned long (*b)[80]) {
  for (int i = m - 1; i >= 0; i--)
    for (int j = i + 1; j >= 1; j--) memset(&b[(unsigned char)(j * 5) / 4][i - 1], 0, 24);
}

void strided_halves(int m, int r, unsigned *b) {
  for (long i = 0; i < m - 1; i++)
    for (long j = i + 1; j <= m - 1; j += 3) b[j * r + i - 1] = b[i / 2 * r + j + 2];
}

void mixed_divisors(long n, long m, int (*a)[4096], int (*b)[4096]) {
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++)
      for (long k = 0; k < i; k++) {
        a[i][j / 1000 + i % 37] += a[j][7 * j + 5 * i];
        b[j][k / 37 + k % 61] = a[i][j];
      }
}

void divided_guard(long n, long m, int (*a)[4096]) {
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++)
      for (long k = 0; k < m; k++)
        if (k / 7 + j % 1021 < i * 30 / 37) a[i * 9 / 37][j / 251 + k % 61] += a[k / 4][j];
}

void large_factors(long n, int (*a)[4096]) {
  for (long i = 0; i < n; i++)
    for (long j = 0; j < n; j += 3)
      for (long k = 0; k < n; k++)
        if (2021 * i == (j * 61 + k) % 97) a[(unsigned char)(k * 101) / 4][k] += a[k][2021 * k];
}
