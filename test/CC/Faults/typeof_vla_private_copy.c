// RUN: %{runs} %s -Wno-unused-parameter
// Privatising an array declared with typeof does not evaluate the operand of typeof again.
#include <stdio.h>
int main(int argc, char **argv) {
  int n = argc + 3, at = 0, sum = 0;
  int grid[4][n];
  __typeof__(grid[at++]) row;
#pragma omp parallel for private(row) reduction(+ : sum)
  for (int i = 0; i < 10; i++) {
    row[n - 1] = i;
    sum += row[n - 1];
  }
  puts(sum == 45 && at == 1 ? "ok" : "wrong");
}
