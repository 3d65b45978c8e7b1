// Workers take no signal of the program's, and a handler's nests stay serial.
// RUN: %{same} %s | FileCheck %s --implicit-check-not=fork
// CHECK: fork in first.
// CHECK: fork in interrupted.
// CHECK: fork in larger.
#include "Inputs/nest.h"
#include <omp.h>
#include <signal.h>
#include <sys/time.h>
#include <unistd.h>
NEST(first)
NEST(larger)
NEST(interrupted)
NEST(handled)
static Table table, own;
static _Thread_local int is_main;
static volatile sig_atomic_t ticks, strays;

static void tick(int signal) {
  handled(own, signal);
  strays += !is_main;
  ticks++;
}

// A worker that had not blocked the signal would die of it.
static void receive(int signal) {
  sigset_t set, old;
  sigemptyset(&set);
  sigaddset(&set, signal);
  sigprocmask(SIG_BLOCK, &set, &old);
  kill(getpid(), signal);
  usleep(20000);
  sigwait(&set, &signal);
  sigprocmask(SIG_SETMASK, &old, 0);
  printf("%d, with SIGINT %d\n", signal, sigismember(&old, SIGINT));
}

int main(void) {
  is_main = 1;
  first(table, 2);
  receive(SIGTERM);
  omp_set_num_threads(omp_get_max_threads() + 2);
  larger(table, 2);
  receive(SIGRTMIN + 1);
  omp_pause_resource_all(omp_pause_hard);
  printf("%g\n", first(table, 2));
  receive(SIGUSR1);

  sigaction(SIGALRM, &(struct sigaction){.sa_handler = tick}, 0);
  raise(SIGALRM);
  setitimer(ITIMER_REAL, &(struct itimerval){{0, 20000}, {0, 1000}}, 0);
  while (ticks < 6)
    interrupted(table, 2);
  printf("%d\n", strays);
}
