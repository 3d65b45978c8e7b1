// RUN: %{runs} %s
// Under schedule(static, 1), a private variable keeps what its thread's earlier iteration stored.
#include <omp.h>
#include <stdio.h>
int main(void) {
  int out[8], x, bad = 0;
  omp_set_dynamic(0);
  omp_set_num_threads(2);
#pragma omp parallel for schedule(static, 1) private(x)
  for (int i = 0; i < 8; i++) {
    if (i < 2)
      x = i;
    out[i] = x;
  }
  for (int i = 0; i < 8; i++)
    bad |= out[i] != i % 2;
  puts(bad ? "wrong" : "ok");
}
