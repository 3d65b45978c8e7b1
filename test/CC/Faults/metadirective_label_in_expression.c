// RUN: %{runs} %s
// Each copy of a statement has its own labels, those in expressions too.
#include <stdio.h>
#define FIND(x) ({ int r_ = 0; if (x) goto done; r_ = 1; done:; r_; })
#define LOCAL(x) ({ __label__ out; int r_ = 0; if (x) goto out; r_ = 1; out:; r_; })
int main(void) {
  volatile int many = 1;
  int s = 0;
#pragma omp metadirective when(user = {condition(many)} : parallel for reduction(+ : s))
  for (int i = 0; i < 10; ++i) s += FIND(i & 1) + LOCAL(i & 1);
  puts(s == 10 ? "ok" : "bad");
}
