// GNU C's expressions, attributes, builtins, asm and pragmas.
#include <fenv.h>
#include <stdio.h>
#include <string.h>

#define MAX(a, b) ({ __auto_type x = (a); typeof(b) y = (b); x = x > y ? x : y; x; })

static int calls;
static int next(void) { return calls++ % 3; }
static __thread int depth;
extern int absent __attribute__((weak));
int renamed asm("other_name") = 6;

static int expressions(int seed) {
  int sum = 0, $1 = 2, été = 3;
  for (int i = 0; i < 7; i++) {
    sum += next() ?: seed;
    sum += MAX(i * $1, été + next());
    sum += __builtin_choose_expr(sizeof seed == 4, seed, sum++);
    sum += __builtin_types_compatible_p(typeof(seed), int);
    sum += __extension__ 1 + strlen(__func__) + strlen(__PRETTY_FUNCTION__);
    if (__builtin_expect(seed > 0, 1))
      depth += __builtin_popcount(sum) + '\e';
    __attribute__((assume(seed > 0)));
    __builtin_assume(i < 7);
    __builtin_prefetch(&depth, 0, 3);
    __sync_fetch_and_add(&calls, 3);
    sum += __atomic_load_n(&calls, __ATOMIC_ACQUIRE);
    {
      extern int renamed;
      sum += renamed++;
    }
    $1++;
  }
  if (&absent == nullptr)
    sum++;
  return sum + depth;
}

static long assembly(long seed) {
  long result = 0, cell = 4;
  const int shift = 3;
  register long plain = 9;
  for (int i = 0; i < 3; i++) {
    asm volatile("" : "+r"(result), "+m"(cell) : "i"(shift) : "memory");
    result += cell + plain++;
  }
#ifdef __x86_64__
  register long fixed asm("r12") = seed;
  asm("addq %%r12, %0" : "+r"(result) : "r"(fixed));
#endif
  return result + seed;
}

static int hints(int n) {
  int cells[16], sum = 0;
#pragma unroll 2
  for (int i = 0; i < 16; i++)
    cells[i] = i * n;
#pragma clang loop vectorize(enable) interleave_count(2)
  for (int i = 0; i < n; i++)
#pragma GCC unroll 4
    for (int j = 0; j < 16; j++)
      sum += cells[j] ^ i;
#pragma nounroll
  while (n--)
    [[clang::noinline]] sum += next();
  return sum;
}

static double rounding(double third) {
#pragma STDC FENV_ACCESS ON
  double up, down;
  fesetround(FE_UPWARD);
  up = 1 / third;
  fesetround(FE_DOWNWARD);
  down = 1 / third;
  fesetround(FE_TONEAREST);
  return up - down;
}

struct large {
  long cells[9];
};
typedef union {
  int *whole;
  unsigned *natural;
} either __attribute__((transparent_union));
static int peek(either from) { return *from.whole; }

static struct large passed(struct large given, int *restrict count) {
  struct large made = {};
  for (int i = 0; i < 9; i++) {
    made.cells[i] = given.cells[8 - i] + *count;
    given.cells[i]++;
    ++*count;
  }
  made.cells[0] += peek(count);
  return made;
}

static inline __attribute__((always_inline)) int inlined(int n) {
  static int seen;
  for (int i = 0; i < n; i++)
    seen += i;
  return seen;
}

static int descend(int n, int sum) {
  if (n == 0)
    return sum;
  sum += inlined(n);
  __attribute__((musttail)) return descend(n - 1, sum);
}

__attribute__((constructor)) static void prepare(void) {
  for (int i = 0; i < 3; i++)
    calls += 2;
}

int main(void) {
  int count = 1;
  struct large given = {{1, 2, 3}};
  printf("%d\n", expressions(5));
  printf("%ld %d\n", assembly(7), hints(5));
  printf("%a\n", rounding(3));
  printf("%ld\n", passed(passed(given, &count), &count).cells[0]);
  printf("%d\n", descend(4, 0));
}
