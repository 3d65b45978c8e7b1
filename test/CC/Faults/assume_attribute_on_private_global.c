// RUN: %{runs} %s
// An assume attribute about a privatised global says nothing of the original, which keeps its value.
#include <stdio.h>
static int stride = -8;
int main(void) {
  int sum = 0;
#pragma omp parallel for private(stride) reduction(+ : sum)
  for (int i = 0; i < 10; i++) {
    stride = i + 1;
    __attribute__((assume(stride > 0)));
    sum += 100 / stride;
  }
  puts(sum == 291 && stride / 3 == -2 ? "ok" : "wrong");
}
