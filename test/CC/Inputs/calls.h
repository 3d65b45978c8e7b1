#include "check.h"

/* How often the program has called these functions of the runtime. */
extern _Atomic long forks, tasks, dispatches, ordereds, doacrosses, barriers;

/* Whether this build has fast paths. */
#if defined __OPTIMIZE__ && !defined PLAIN
enum { FAST = 1 };
#else
enum { FAST = 0 };
#endif

/* Checks whether the runtime was called since the last such check. */
#define CALLED(counter, expected)                                              \
  (CHECK((counter != 0) == (expected)), counter = 0)
