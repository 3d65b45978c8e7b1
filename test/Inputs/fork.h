/* Linked with --wrap=__kmpc_fork_call, this runs ON_FORK before each fork. */
#include <stdarg.h>

void __real___kmpc_fork_call(void *, int, void *, ...);

void __wrap___kmpc_fork_call(void *place, int count, void *body, ...) {
  void *a[15] = {0};
  va_list list;
  va_start(list, body);
  for (int i = 0; i < count; i++)
    a[i] = va_arg(list, void *);
  va_end(list);
  ON_FORK;
  __real___kmpc_fork_call(place, count, body, a[0], a[1], a[2], a[3], a[4],
                          a[5], a[6], a[7], a[8], a[9], a[10], a[11], a[12],
                          a[13], a[14]);
}
