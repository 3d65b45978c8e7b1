// RUN: %{runs} %s -fsanitize=undefined -fno-sanitize-recover=all
// RUN: frond-cc -O1 -fsanitize=undefined -fno-sanitize-recover=all %s -o %t && %t | grep -x ok
// The copy of a section is smaller than its array, which is no fault.
#include <stdio.h>
int main(void) {
  long a[4] = {0};
#pragma omp parallel for reduction(+ : a[0:2])
  for (int i = 0; i < 8; i++)
    a[i % 2] += i;
  puts(a[0] == 12 && a[1] == 16 ? "ok" : "wrong");
}
