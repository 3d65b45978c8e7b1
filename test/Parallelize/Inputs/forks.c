/* Linked with --wrap=__kmpc_fork_call, this reports the function of each fork. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>

static void report(void *address) {
  Dl_info caller;
  if (dladdr(address, &caller) && caller.dli_sname)
    fprintf(stderr, "fork in %s.\n", caller.dli_sname);
}

#define ON_FORK report(__builtin_return_address(0))
#include "../../Inputs/fork.h"
