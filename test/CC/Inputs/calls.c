/* Linked with --wrap, this counts some of the calls to the runtime. */
#include "calls.h"

_Atomic long forks, tasks, dispatches, ordereds, doacrosses, barriers;

#define WRAP(counter, type, name, parameters, ...)                             \
  type __real___kmpc_##name parameters;                                        \
  type __wrap___kmpc_##name parameters {                                       \
    ++counter;                                                                 \
    return __real___kmpc_##name(__VA_ARGS__);                                  \
  }

#define ON_FORK ++forks
#include "../../Inputs/fork.h"

WRAP(tasks, void *, omp_task_alloc,
     (void *a, int b, int c, size_t d, size_t e, void *f), a, b, c, d, e, f)
WRAP(dispatches, void, dispatch_init_8u,
     (void *a, int b, int c, long d, long e, long f, long g), a, b, c, d, e, f, g)
WRAP(ordereds, void, ordered, (void *a, int b), a, b)
WRAP(doacrosses, void, doacross_fini, (void *a, int b), a, b)
WRAP(barriers, void, barrier, (void *a, int b), a, b)
