// RUN: %{runs} %s
// An array of unknown size is shared with a target region, and may be reduced in part.
#include <stdio.h>
extern int table[];
static void set(void) {
#pragma omp target data map(tofrom : table[0:4])
#pragma omp target
  for (int i = 0; i < 4; ++i) table[i] = 7;
#pragma omp parallel for reduction(+ : table[1:2])
  for (int i = 0; i < 4; ++i) table[1 + i % 2]++;
}
int table[4];
int main(void) { set(); puts(table[0] == 7 && table[2] == 9 ? "ok" : "bad"); }
