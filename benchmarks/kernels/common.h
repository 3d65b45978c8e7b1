/* What every kernel starts with: a clock, and a source of inputs. */
#ifndef FROND_BENCHMARKS_KERNELS_COMMON_H
#define FROND_BENCHMARKS_KERNELS_COMMON_H

#define _POSIX_C_SOURCE 200809L
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static double now(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return t.tv_sec + 1e-9 * t.tv_nsec;
}

static inline uint32_t mix(uint64_t x) {
  x = (x + 1) * 0x9E3779B97F4A7C15ull;
  x ^= x >> 29;
  return (uint32_t)((x * 0xBF58476D1CE4E5B9ull) >> 32);
}

#endif
