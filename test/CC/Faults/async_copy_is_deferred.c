// RUN: %{runs} %s
// omp_target_memcpy_async returns before its dependences are met.
#include <omp.h>
#include <stdio.h>
int main(void) {
  int from = 0, to = 0, host = omp_get_initial_device();
#pragma omp parallel num_threads(2)
#pragma omp single
  {
    omp_event_handle_t e;
    omp_depend_t d;
#pragma omp depobj(d) depend(in : from)
#pragma omp task detach(e) depend(out : from)
    from = 7;
    omp_target_memcpy_async(&to, &from, sizeof to, 0, 0, host, host, 1, &d);
    omp_fulfill_event(e);
#pragma omp taskwait
  }
  puts(to == 7 ? "ok" : "wrong");
}
