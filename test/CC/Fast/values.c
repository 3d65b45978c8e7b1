// Shared variables are passed by value, and fields are loaded once, only where
// nothing changes them.
// RUN: %{runs} %s
// RUN: frond-cc -O2 -I %S/../Inputs -Rpass=loop-vectorize -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: frond-cc -O2 -g -I %S/../Inputs -Rpass=loop-vectorize -c %s -o %t.o 2>&1 | FileCheck %s
#include "check.h"
#include <sched.h>
#include <string.h>
#include <sys/mman.h>

enum { N = 30000 };
struct image {
  int width;
  unsigned char *pixels;
};

__attribute__((noinline)) void fill(struct image *to, int rows, int value) {
#pragma omp parallel for
  for (int y = 0; y < rows; y++)
    // CHECK-DAG: values.c:[[#@LINE+1]]:{{.*}} vectorized loop
    for (int x = 0; x < to->width; x++)
      to->pixels[y * to->width + x] = value + x / 64 * 2;
}

// No check could tell that these do not overlap.
void gather(int n, float *restrict to, const float *restrict from,
            const int *restrict where) {
#pragma omp parallel for
  // CHECK-DAG: values.c:[[#@LINE-1]]:{{.*}} vectorized loop
  for (int i = 0; i < n; i++)
    to[i] = 1 / (1 + from[where[i]] * from[i]) / (2 + from[i]);
}

struct filter {
  unsigned char *bytes, least, fallback;
};

// The last field is read only for some inputs, and may not be readable.
__attribute__((noinline)) void clamp(struct filter *f, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    if (f->bytes[i] < 9)
      f->bytes[i] = f->fallback;
}

static void pages(void) {
  static unsigned char bytes[N];
  char *page = mmap(0, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  for (int offset = 4088; offset > 4070; offset -= 8) {
    struct filter *f = (void *)(page + offset);
    *f = (struct filter){bytes, 0, 77};
    memset(bytes, 0, N);
    clamp(f, N);
    CHECK(bytes[0] == 77 && bytes[N - 1] == 77);
  }
  struct filter *cut = (void *)(page + 4088);
  cut->bytes = bytes;
  CHECK(mprotect(page + 4096, 4096, PROT_NONE) == 0);
  clamp(cut, N);
}

struct chain {
  long **link;
};

// The first store makes the pointer valid.
__attribute__((noinline)) void follow(struct chain *c, long **slots, long *to,
                                      long *sums, int n) {
#pragma omp parallel num_threads(1)
  for (int i = 0; i < n; i++) {
    slots[i] = to;
    sums[i] = **c->link;
  }
}

static void overlaps(void) {
  static unsigned char pixels[N];
  struct image plain = {100, pixels};
  fill(&plain, N / 100, 1);
  CHECK(pixels[N - 1] == 3 && pixels[N - 100] == 1);

  // The first store clears the low byte of the width, and so ends the loop.
  struct image own = {200, (unsigned char *)&own};
  fill(&own, 1, 0);
  CHECK(own.width == 0 && own.pixels == (unsigned char *)&own);

  long *slots[64] = {0}, seven = 7, sums[64];
  struct chain c = {slots};
  follow(&c, slots, &seven, sums, 64);
  CHECK(sums[0] == 7 && sums[63] == 7);
}

static void writers(void) {
  int direct = 1, escaped = 1, *alias = &escaped, pair[2] = {1, 1};
#pragma omp parallel
  {
#pragma omp single
    direct = 2, *alias = 2, memset(pair, 0, sizeof pair);
    CHECK(direct == 2 && escaped == 2 && pair[1] == 0);
  }

  // The inner teams do not write it, but they see what the outer one does.
  int round = 0;
#pragma omp parallel
  for (int i = 1; i < 4; i++) {
#pragma omp single
    round = i;
#pragma omp parallel
    CHECK(round == i);
#pragma omp barrier
  }

  // A task reads when it runs, and may write while a team does.
  int late = 0, seen = 0;
#pragma omp parallel num_threads(2)
#pragma omp single
  {
    int value = 0;
#pragma omp task shared(value) depend(out : value)
    value = 5;
#pragma omp task shared(value) depend(in : value)
    seen = value;
#pragma omp taskwait
    int flag = 0;
#pragma omp task shared(flag)
#pragma omp critical
    flag = 1;
#pragma omp parallel
    while (!late) {
#pragma omp critical
      late = flag;
      sched_yield();
    }
#pragma omp taskwait
  }
  CHECK(seen == 5);
}

struct planes {
  unsigned char *mask, *out;
};

// The check before the loop must not divide where the loop does not.
__attribute__((noinline)) void mark(struct planes *p, long n, size_t total,
                                    size_t parts) {
#pragma omp parallel for
  for (long i = 0; i < n; i++) {
    if (p->mask[i])
      p->mask[total / parts + i] = 1;
    p->out[i] = 2;
  }
}

static void divisions(void) {
  static unsigned char mask[N], out[N];
  mark(&(struct planes){mask, out}, N, 5, 0);
  CHECK(out[0] == 2 && out[N - 1] == 2);
}

int main(void) {
  divisions();
  overlaps();
  pages();
  writers();
  puts("ok");
}
