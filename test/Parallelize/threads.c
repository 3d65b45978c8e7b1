// Nests run on the program's own threads, and the process ends with the last.
// RUN: %{same} %s | FileCheck %s --implicit-check-not=fork
// RUN: %{same} %s -DIN_MAIN | grep "fork in early"
// CHECK: fork in concurrent.
// CHECK: fork in late.
// CHECK: fork in uncancelled.
#include "Inputs/nest.h"
#include <pthread.h>
#include <threads.h>
NEST(early)
NEST(concurrent)
NEST(cramped)
NEST(uncancelled)
NEST(late)
static Table tables[4];
static pthread_t first;

static void *repeat(void *table) {
  for (int i = 0; i < 5; i++)
    concurrent(table, 2);
  return 0;
}

static void *on_small_stack(void *table) { return cramped(table, 2) ? table : 0; }

// A nest is no cancellation point.
static void *cancel_self(void *table) {
  pthread_cancel(pthread_self());
  uncancelled(table, 2);
  return table;
}

static void *outlive(void *table) {
  pthread_join(first, 0);
  printf("%g\n", late(table, 2));
  return 0;
}

static void *run(void *(*work)(void *), size_t stack) {
  pthread_attr_t attributes;
  pthread_t thread;
  void *result;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack);
  pthread_create(&thread, &attributes, work, tables[3]);
  pthread_join(thread, &result);
  return result;
}

static void last_words(void) { puts("exit"); }

int main(void) {
  pthread_t threads[3];
  atexit(last_words);
#ifdef IN_MAIN
  early(tables[0], 2);
#endif
  printf("%d\n", run(on_small_stack, 1 << 17) == tables[3]);
  printf("%d\n", run(cancel_self, 1 << 21) == tables[3]);
  for (int i = 0; i < 3; i++)
    pthread_create(&threads[i], 0, repeat, tables[i]);
  for (int i = 0; i < 3; i++) {
    pthread_join(threads[i], 0);
    printf("%g\n", tables[i][N - 1][i]);
  }
  first = pthread_self();
  pthread_create(threads, 0, outlive, tables[0]);
  thrd_exit(0);
}
