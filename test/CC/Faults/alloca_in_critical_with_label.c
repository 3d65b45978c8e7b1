// RUN: %{runs} %s -Wno-unused-parameter
// RUN: %{runs} %s -Wno-unused-parameter -fexceptions
// Memory from alloca in a critical region that has a label lasts until the function returns.
#include <alloca.h>
#include <stdio.h>
#include <string.h>
__attribute__((noinline)) static int churn(int n) {
  volatile char junk[512];
  for (int i = 0; i < 512; i++)
    junk[i] = n;
  return junk[n];
}
__attribute__((noinline)) static int snapshot(const char *text, size_t size) {
  char *copy = 0;
#pragma omp critical
  {
    if (size == 0)
      goto done;
    copy = memcpy(alloca(size), text, size);
  done:;
  }
  churn(1);
  return copy && strcmp(copy, text) == 0;
}
int main(int argc, char **argv) {
  int good = 1;
#pragma omp parallel reduction(&& : good)
  good = snapshot("a line of text", 14 + argc);
  puts(good ? "ok" : "wrong");
}
