/* Linked with --wrap=__kmpc_fork_call, this reports the function of each fork. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>

void __real___kmpc_fork_call(void *, int, void *, ...);

void __wrap___kmpc_fork_call(void *place, int count, void *body, void *captures) {
  Dl_info caller;
  if (dladdr(__builtin_return_address(0), &caller) && caller.dli_sname)
    fprintf(stderr, "fork in %s.\n", caller.dli_sname);
  __real___kmpc_fork_call(place, count, body, captures);
}
