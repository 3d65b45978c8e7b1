// A sum forks only if it may be regrouped, and nothing sees a part of it.
// RUN: %{same} %s | FileCheck %s --implicit-check-not=fork
// CHECK: fork in bits.
// CHECK: fork in counted.
// CHECK: fork in extremes.
// CHECK: fork in reassociated.
// CHECK: fork in with_stores.
#include <stdio.h>
#define KERNEL __attribute__((noinline))
#define EACH for (int i = 0; i < n; i++)
enum { N = 500 };
static unsigned data[N * N], copy[N * N];

KERNEL long counted(int n) {
  long count = 1000;
  EACH for (int j = 0; j <= i; j++) if (data[i * N + j] % 3) count -= j;
  return count;
}

KERNEL unsigned bits(int n) {
  unsigned any = 4, all = ~8u, parity = 5, product = 3;
  EACH any |= data[i] >> 9, all &= data[i] | 0xff0, parity ^= data[i], product *= data[i] | 1;
  return any + all + parity + product;
}

KERNEL long extremes(int n) {
  unsigned most = 1, least = -1;
  int signed_most = 0;
  EACH {
    if (data[i] > most) most = data[i];
    if (data[i] < least) least = data[i];
    if ((int)data[i] > signed_most) signed_most = (int)data[i];
  }
  return most + 3L * least + 5L * signed_most;
}

KERNEL unsigned with_stores(int n) {
  unsigned sum = 9;
  EACH for (int j = 0; j < n; j++) sum += copy[j * N + i] = data[j * N + i] / 5;
  return sum;
}

KERNEL double reassociated(int n) {
#pragma clang fp reassociate(on)
  double sum = 0.5;
  EACH sum += data[i] % 100;
  return sum;
}

KERNEL float ordered(int n) {
  float sum = 0;
  EACH sum += (float)data[i];
  return sum;
}

KERNEL unsigned prefixes(int n) {
  unsigned sum = 0;
  EACH copy[i] = sum += data[i];
  return sum;
}

KERNEL unsigned mixed(int n) {
  unsigned sum = 0;
  EACH sum = (sum + data[i]) ^ 5;
  return sum;
}

KERNEL unsigned alternating(int n) {
  unsigned sum = 0;
  EACH sum = data[i] - sum;
  return sum;
}

KERNEL unsigned restarting(int n) {
  unsigned sum = 0;
  EACH sum = data[i] % 999 ? sum + data[i] : 0;
  return sum;
}

KERNEL unsigned last_but_one(int n) {
  unsigned sum = 0, before = 0;
  EACH before = sum, sum += data[i];
  return before;
}

int main(void) {
  static volatile int n = N;
  for (unsigned i = 0, x = 1; i < N * N; i++) data[i] = x = x * 1664525 + 1013904223;
  int all = n * n;
  printf("%ld %u %ld %u\n", counted(n), bits(all), extremes(all), with_stores(n));
  printf("%a %a %u %u\n", reassociated(all), ordered(all), prefixes(all), mixed(all));
  printf("%u %u %u %u\n", alternating(all), restarting(all), last_but_one(all), copy[777]);
}
