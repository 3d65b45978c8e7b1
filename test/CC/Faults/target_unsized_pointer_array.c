// RUN: %{runs} %s
// A mapped array of unknown size is not taken for a pointer.
#include <stdio.h>
extern const char *names[];
static int count(void) {
  int n = 0;
#pragma omp target map(tofrom : names[0:4], n)
  for (int i = 0; i < 4; ++i) n += names[i] == 0, names[i] = 0;
  return n;
}
const char *names[4] = {"a", "b", "c", "d"};
int main(void) {
  int n = count();
  if (n || names[0] || names[3]) return printf("bad %d\n", n), 1;
  puts("ok");
}
