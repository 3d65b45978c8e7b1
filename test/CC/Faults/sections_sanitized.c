// RUN: %{runs} %s -fsanitize=undefined
// Sections with a private item compile under the sanitizer.
#include <stdio.h>
int main(void) {
  int x = 1;
#pragma omp parallel sections firstprivate(x)
  {
#pragma omp section
    if (x == 1)
      puts("ok");
  }
}
