// The runtime leaves affinity, errno and the output alone, after a fork too.
// RUN: %{same} %s | FileCheck %s --implicit-check-not=fork
// RUN: for setting in OMP_PROC_BIND=true OMP_PLACES=threads OMP_DISPLAY_ENV=true \
// RUN:     OMP_DISPLAY_AFFINITY=true OMP_DYNAMIC=true OMP_THREAD_LIMIT=1 OMP_STACKSIZE=32K \
// RUN:     OMP_NESTED=true OMP_SCHEDULE=nonsense; do \
// RUN:   env OMP_NUM_THREADS=3 $setting timeout -s KILL 60 %t 2>&1 | grep -v "^fork in" | diff %t.wanted - || exit; \
// RUN: done
// CHECK: fork in child.
// CHECK: fork in parent.
// CHECK: fork in sets_errno.
#define _GNU_SOURCE
#include "Inputs/nest.h"
#include <errno.h>
#include <fenv.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>
NEST(parent)
NEST(child)
static Table table;

__attribute__((noinline)) void sets_errno(int *error) {
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) {
      table[i][j] += 1;
      if (j == 0 && i == N - 1)
        *error = ERANGE;
    }
}

static void report(void) {
  cpu_set_t set;
  int error = errno;
  sched_getaffinity(0, sizeof set, &set);
  printf("%d processors, errno %d, flags %x\n", CPU_COUNT(&set), error,
         fetestexcept(FE_ALL_EXCEPT));
  fflush(stdout);
  errno = EPERM;
}

int main(void) {
  static volatile double two = 2;
  errno = EPERM;
  for (int i = 0; i < 2; i++) {
    parent(table, two);
    report();
  }
  sets_errno(&errno);
  report();

  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(sched_getcpu(), &one);
  sched_setaffinity(0, sizeof one, &one);
  int status;
  if (fork() == 0) {
    errno = EPERM;
    report();
    child(table, two);
    report();
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGTERM);
    sigprocmask(SIG_BLOCK, &set, 0);
    kill(getpid(), SIGTERM);
    usleep(20000);
    pthread_exit(0);
  }
  wait(&status);
  printf("%d %g\n", status, parent(table, two));
}
