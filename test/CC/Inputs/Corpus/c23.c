// What C11 and C23 added.
#include <stdarg.h>
#include <stdatomic.h>
#include <stdckdint.h>
#include <stddef.h>
#include <stdio.h>

constexpr int Scale = 3;
constexpr struct pair { int first, second; } Origin = {1, 2};
static thread_local int own = 4;
enum big : long long { Far = 1LL << 40 };

static int constants(int at) {
  constexpr int primes[] = {2, 3, 5, 7};
  constexpr struct pair corner = {8, 9};
  constexpr double half = 0.5;
  int sum = 0;
  for (int i = 0; i < 4; i++) {
    static_assert(Scale == 3);
    sum += primes[i] * Scale + corner.second + Origin.first;
    sum += primes[at] * half;
    {
      constexpr int inner[] = {Scale, 6};
      struct pair copy = corner;
      sum += inner[i % 2] + copy.first;
    }
  }
  return sum;
}

#define KIND(x) _Generic((x), int: 1, double: 2, char *: 3, default: 4)

static long inference(int seed, int) {
  auto sum = 0L;
  auto real = 1.5;
  nullptr_t none = nullptr;
  int *pointer = none;
  enum big distance = Far;
  for (auto i = 0u; i < 5; i++) {
    [[maybe_unused]] typeof_unqual(const int) spare = {};
    sum += KIND(seed) + KIND(real) + KIND(pointer) + u8'a' + 3wb;
    sum += _Generic(real, double: seed++, default: real++);
    if (pointer == none) [[likely]]
      sum += distance >> 38;
    {
      int product;
      if (ckd_mul(&product, seed, 400'000'000))
        goto overflowed;
      sum += product % 7;
    overflowed:
      int after = 1;
      sum += after;
    }
    own += i;
  }
  if (seed < 0)
    unreachable();
  return sum + own + seed;
}

static int variadic(...) {
  va_list rest, again;
  int sum = 0;
  va_start(rest);
  va_copy(again, rest);
  for (int i = 0; i < 3; i++)
    sum += va_arg(rest, int);
  sum += va_arg(rest, struct pair).second;
  sum *= va_arg(again, int);
  va_end(again);
  va_end(rest);
  return sum;
}

static int atomics(void) {
  _Atomic int counter = 1;
  _Atomic double level = 2;
  _Atomic struct pair both = Origin;
  static thread_local int turns;
  for (int i = 0; i < 5; i++) {
    counter += i;
    level *= 1.5;
    atomic_fetch_add(&counter, 2);
    turns++;
    {
      struct pair seen = both;
      seen.first += counter;
      both = seen;
    }
  }
  struct pair last = both;
  return counter + level + last.first + turns;
}

static int embedded(void) {
  int sum = 0;
  {
    const unsigned char head[] = {
#embed __FILE__ limit(4)
    };
    for (int i = 0; i < 4; i++)
      sum += head[i];
  }
  return sum;
}

int main(void) {
  printf("%d\n", constants(2));
  printf("%ld\n", inference(3, 0));
  printf("%d\n", variadic(2, 3, 4, Origin));
  printf("%d %d\n", atomics(), embedded());
}
