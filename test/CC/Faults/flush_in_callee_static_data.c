// RUN: %{runs} %s
// A flush in a called function orders accesses to static data.
#include <stdio.h>
#include <omp.h>
static int data, flag;
__attribute__((noinline)) static void publish(int v) {
#pragma omp flush
#pragma omp atomic write
  flag = v;
}
__attribute__((noinline)) static void await(int v) {
  int seen;
  do {
#pragma omp atomic read
    seen = flag;
  } while (seen != v);
#pragma omp flush
}
int main(void) {
  int got = 0;
#pragma omp parallel num_threads(2)
  if (omp_get_thread_num() == 0) {
    data = 1;
    publish(1);
    await(2);
    got = data;
  } else {
    await(1);
    data = data + 41;
    publish(2);
  }
  if (got == 42)
    puts("ok");
  else
    printf("got %d\n", got);
}
