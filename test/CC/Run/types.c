// RUN: %{runs} %s -std=gnu23 -latomic
// RUN: %{runs} %s -std=gnu23 -latomic -fsanitize=undefined -fno-sanitize-recover=all
// Types that a marker's signature has no word for, and unusual variables.
#include "check.h"

#define PRAGMA(text) _Pragma(#text)
#define REDUCE(T, op, first, step)                                             \
  do {                                                                         \
    T x = first, wanted;                                                       \
    for (int i = 1; i < 12; i++)                                               \
      step;                                                                    \
    wanted = x, x = first;                                                     \
    PRAGMA(omp parallel for reduction(op : x))                                 \
    for (int i = 1; i < 12; i++)                                               \
      step;                                                                    \
    CHECK(x == wanted);                                                        \
    x = first;                                                                 \
    PRAGMA(omp parallel masked taskloop simd reduction(op : x))                \
    for (int i = 1; i < 12; i++)                                               \
      step;                                                                    \
    CHECK(x == wanted);                                                        \
  } while (0)
#define NUMBER(T)                                                              \
  REDUCE(T, +, 3, x += i);                                                     \
  REDUCE(T, *, 3, x *= i % 4 ? 1 : 2);                                         \
  REDUCE(T, &&, 2, x = x && i);                                                \
  REDUCE(T, ||, 0, x = x || i == 7)
#define INTEGER(T)                                                             \
  NUMBER(T);                                                                   \
  REDUCE(T, &, 127, x &= 127 - (i & 5));                                       \
  REDUCE(T, |, 64, x |= i);                                                    \
  REDUCE(T, ^, 64, x ^= i);                                                    \
  REDUCE(T, min, 90, x = (T)(i + 9) < x ? (T)(i + 9) : x);                     \
  REDUCE(T, max, -90, x = (T)-i > x ? (T)-i : x)

static void reductions(void) {
  INTEGER(_BitInt(9));
  INTEGER(unsigned _BitInt(100));
  INTEGER(_BitInt(200));
  NUMBER(_BitInt(128));
  NUMBER(_Complex int);
  NUMBER(_Complex _Float16);
  unsigned _BitInt(3) cells[4] = {};
#pragma omp parallel for reduction(+ : cells[1 : 2])
  for (int i = 0; i < 20; i++)
    cells[1 + i % 2]++;
  CHECK(cells[0] == 0 && cells[1] == 2 && cells[2] == 2);

#define MAX(a, b) ({ typeof(a) x = a, y = b; x > y ? x : y; })
  constexpr int least = -100;
  int most = -50;
#pragma omp declare reduction(greater : int : omp_out = MAX(omp_out, omp_in)) initializer(omp_priv = least)
#pragma omp parallel for reduction(greater : most)
  for (int i = 2; i < 20; i++)
    most = MAX(most, -i);
  CHECK(most == -2);
}

static void loops(_BitInt(40) low, unsigned _BitInt(5) threads) {
  _BitInt(40) i;
  _BitInt(7) walked = -50;
  long sum = 0;
#pragma omp parallel for lastprivate(i) linear(walked : 3) reduction(+ : sum) num_threads(threads)
  for (i = 20; i > low; i -= 2wb)
    sum += i + walked, walked += 3;
  CHECK(i == -10 && walked == -5 && sum == 90 - 435);
  sum = 0;
#pragma omp parallel for collapse(2) reduction(+ : sum)
  for (_BitInt(100) j = low; j < 0; j++)
    for (_BitInt(100) k = j; k < 0; k++)
      sum++;
  CHECK(sum == 55);

  // It is a scalar, so the region gets a copy.
  _Complex int gauss = 1;
#pragma omp target
  gauss = gauss + 1;
  CHECK(gauss == 1);
}

static int global[3] = {1, 2, 3};

static void constants(int one) {
  constexpr int primes[] = {2, 3, 5};
  const int two = 2;
  int sum = 0;
#pragma omp parallel firstprivate(global) num_threads(1)
#pragma omp task shared(sum, global)
  {
    int *const first = global, *const second = first + 1;
    const int four = two * two;
    static int kept = four;
    asm("" : : "i"(two), "i"(four));
    *second = primes[one] + kept;
    sum = global[1];
  }
  CHECK(sum == 7 && global[1] == 2);

  int at = 0, grid[3][one + 1];
  typeof(grid[at++]) row;
#pragma omp allocate(row)
#pragma omp parallel private(row)
  row[one] = 1;
#pragma omp assume holds(at++ > 0)
  grid[0][0] = 0;
  CHECK(at == 1);
}

static struct __attribute__((packed)) {
  char tag;
  unsigned low : 7, across : 9;
  unsigned long long wide : 63;
  long value;
} tight[2];
static struct {
  char bulk[64 << 20];
  unsigned count : 12;
} large;
static int __attribute__((vector_size(16))) lanes;

static void atomics(void) {
  _BitInt(13) odd = 0;
#pragma omp parallel for
  for (int i = 0; i < 500; i++) {
#pragma omp atomic
    tight[0].low++;
#pragma omp atomic
    tight[0].across++;
#pragma omp atomic
    tight[0].wide += 1ULL << 50;
#pragma omp atomic
    tight[0].value--;
#pragma omp atomic
    large.count++;
#pragma omp atomic
    lanes[i % 4] += 2;
#pragma omp atomic
    odd -= 3;
  }
  CHECK(tight[0].low == 500 % 128 && tight[0].across == 500);
  CHECK(tight[0].wide == 500ULL << 50 && tight[0].value == -500);
  CHECK(large.count == 500 && lanes[3] == 250 && odd == -1500);

  int at = 1;
#pragma omp atomic capture
  tight[at++].across = large.count++;
#pragma omp atomic read
  tight[1].value = large.count;
  CHECK(at == 2 && tight[1].across == 500 && tight[1].value == 501);
}

int main(int argc, char **) {
  reductions();
  loops(-10 * argc, 2);
  constants(argc);
  atomics();
  puts("ok");
}
