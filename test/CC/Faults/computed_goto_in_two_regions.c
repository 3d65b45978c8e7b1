// RUN: %{runs} %s
// Two constructs of one function each have a computed goto of their own.
#include <stdio.h>
int main(void) {
  int first = 0, second = 0;
#pragma omp parallel for reduction(+ : first)
  for (int i = 0; i < 10; i++) {
    goto *(i & 1 ? &&odd : &&even);
  odd: first += 10;
  even: first++;
  }
#pragma omp parallel for reduction(+ : second)
  for (int i = 0; i < 10; i++) {
    goto *(i < 3 ? &&low : &&high);
  low: second += 10;
  high: second++;
  }
  puts(first == 60 && second == 40 ? "ok" : "wrong");
}
