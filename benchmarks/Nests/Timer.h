//===- Timer.h - What the nests for scripts/compare-loops share -----------===//

#ifndef FROND_BENCHMARKS_NESTS_TIMER_H
#define FROND_BENCHMARKS_NESTS_TIMER_H

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double now(void) {
  struct timespec Time;
  clock_gettime(CLOCK_MONOTONIC, &Time);
  return (double)Time.tv_sec + 1e-9 * (double)Time.tv_nsec;
}

/// An array of small values, which differ.
#define INPUT(Type, Count)                                                     \
  ({                                                                           \
    size_t Size = (Count);                                                     \
    Type *Data = malloc(Size * sizeof(Type));                                  \
    for (volatile size_t I = 0; I != Size; I = I + 1)                          \
      Data[I] = (Type)(I * 7 % 61) / 3;                                        \
    Data;                                                                      \
  })

/// Prints a checksum, and then the seconds taken.
static void report(double Start, const void *Result, size_t Bytes) {
  double Seconds = now() - Start;
  unsigned long Sum = 0;
  for (size_t I = 0; I != Bytes; ++I)
    Sum = Sum * 31 + ((const unsigned char *)Result)[I];
  printf("%lx\n", Sum);
  printf("%f\n", Seconds);
}

#endif // FROND_BENCHMARKS_NESTS_TIMER_H
