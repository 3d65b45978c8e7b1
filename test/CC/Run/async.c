// The asynchronous routines are deferred tasks, with Frond's or Clang's objects.
// RUN: %{runs} %s
// RUN: clang -fopenmp -O1 -DITERATOR -I %S/../Inputs -c %s -o %t.o && frond-cc %t.o -o %t
// RUN: %t | grep -x ok
#include "check.h"

static int from[4][4], to[4][4], filled[4], copied;

// Its arrays are gone when the copy runs.
__attribute__((noinline)) static void copy_corner(int host, omp_depend_t *object) {
  size_t volume[] = {2, 2}, origin[] = {0, 0}, corner[] = {2, 2}, extents[] = {4, 4};
  CHECK(!omp_target_memcpy_rect_async(to, from, sizeof(int), 2, volume, origin, corner,
                                      extents, extents, host, host, 1, object));
  for (volatile size_t *stale = volume; stale != volume + 2; stale++)
    *stale = 0;
}

int main(void) {
  int host = omp_get_initial_device(), seen = 0;
#pragma omp parallel num_threads(2)
#pragma omp single
  {
    omp_event_handle_t event;
    omp_depend_t objects[2];
#ifdef ITERATOR
#pragma omp depobj(objects[0]) depend(iterator(k = 0 : 4), in : from[k][0])
#else
#pragma omp depobj(objects[0]) depend(in : from[3][0])
#endif
#pragma omp depobj(objects[1]) depend(out : copied)
#pragma omp task detach(event) depend(out : from[3][0])
    filled[3] = 1;
    copy_corner(host, objects);
    CHECK(!omp_target_memcpy_async(&copied, from[3], sizeof(int), 0, 3 * sizeof(int),
                                   host, host, 2, objects));
    CHECK(omp_target_memset_async(filled, 0xff, sizeof filled, host, 1, objects) == filled);
#pragma omp depobj(objects[0]) destroy
#pragma omp depobj(objects[1]) destroy
#pragma omp task depend(in : copied) shared(seen)
    seen = copied;
    from[3][3] = 7;
    omp_fulfill_event(event);
#pragma omp taskwait
  }
  CHECK(seen == 7 && to[1][1] == 7 && filled[3] == -1);

  CHECK(!omp_target_memcpy_async(&seen, filled, sizeof seen, 0, 0, host, host, 0, 0));
#pragma omp taskwait
  CHECK(seen == -1);
  CHECK(omp_target_memcpy_async(&seen, filled, sizeof seen, 0, 0, host + 1, host, 0, 0));
  puts("ok");
}
