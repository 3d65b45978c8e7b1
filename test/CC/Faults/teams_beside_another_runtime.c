// RUN: %{runs} %s -Wl,--no-as-needed -l:libgomp.so.1
// A league shares its loop rightly when GCC's runtime is loaded too.
#include <stdio.h>
int main(void) {
  long s = 0;
#pragma omp teams distribute num_teams(2) reduction(+ : s)
  for (int i = 0; i < 100; ++i)
    s += i;
  puts(s == 4950 ? "ok" : "wrong");
}
