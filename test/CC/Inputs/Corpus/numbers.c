// Wide, narrow, complex and vector arithmetic, bit-fields and packed members.
#include <stdio.h>

typedef int lanes __attribute__((vector_size(16)));
typedef float quad __attribute__((ext_vector_type(4)));
typedef long loose __attribute__((aligned(1)));
typedef int __attribute__((mode(QI))) tiny;
typedef unsigned __attribute__((may_alias)) word;

static long integers(int seed) {
  unsigned _BitInt(12) wrapped = seed;
  _BitInt(40) middle = -seed;
  _BitInt(100) wide = 1;
  unsigned _BitInt(300) huge = 1;
  __int128 twice = seed;
  tiny small = 0;
  bool flag = false;
  for (_BitInt(9) i = -20; i < 90; i += 3) {
    wrapped += 977;
    middle -= i;
    wide += middle;
    huge *= 77;
    twice *= 3;
    small ^= (int)i;
    flag ^= 1;
  }
  unsigned _BitInt(7) down;
  for (down = 60; down > 3; down -= 2)
    wrapped ^= down;
  for (unsigned __int128 i = 0; i < 9; i++)
    twice -= i;
  return wrapped + middle + (long)(wide % 1009) + (long)(huge % 1013) +
         (long)(twice % 1019) + small + flag + down;
}

static double reals(int seed) {
  _Float16 half = seed;
  __float128 fine = 1;
  long double extended = 0.5L;
  _Complex double turn = 1;
  _Complex float near = 2.0if;
  _Complex int gauss = 1 + 2i;
  for (int i = 0; i < 6; i++) {
    half += 0.25f16;
    fine /= 2;
    extended *= 0x1.8p0;
    turn *= 1.0i;
    near += i;
    gauss *= 1 - 1i;
    __real__ turn += 1;
    __imag__ gauss -= i;
  }
  return half + (double)fine + extended + __real__ turn + __imag__ ~near +
         __real__ gauss + __imag__ gauss;
}

static int vectors(int seed) {
  lanes sum = {}, step = {1, 2, 3, seed};
  quad colour = {1, 2, 3, 4};
  for (int i = 0; i < 8; i++) {
    sum += step * i;
    sum[i % 4] += seed;
    step = __builtin_shufflevector(step, sum, 1, 2, 3, 0);
    colour.xy += colour.wz;
  }
  sum += __builtin_convertvector(colour, lanes) & (sum > 40);
  return sum[0] + sum[1] * 3 + sum[2] * 5 + sum[3] * 7;
}

struct __attribute__((packed)) tight {
  char tag;
  long value;
  int low : 7, across : 20;
  unsigned long long rest : 61;
  bool bit : 1;
  short cells[3];
  double real;
};
struct flags {
  char name;
  unsigned a : 3, : 0, b : 17;
  signed c : 9;
  enum colour : unsigned char { Red, Green, Blue } shade : 2;
  union {
    unsigned whole : 11;
    unsigned char part : 4;
  };
};
#pragma pack(push, 2)
static struct { char c; struct flags inner; long after; } nested;
#pragma pack(pop)

static long members(int seed) {
  struct tight t = {};
  struct flags f = {'f'}, *p = &f;
  static _Alignas(8) char buffer[24];
  loose *odd = (loose *)(buffer + 3);
  long spaced __attribute__((aligned(1))) = 2;
  alignas(128) int lined = 1;
  float real = 1;
  for (int i = 0; i < 9; i++) {
    t.value += seed;
    t.low ^= i;
    t.across -= 1000;
    t.rest += 0x123456789abcdef;
    t.bit = i;
    t.cells[1]++;
    t.real += 0.5;
    p->a++;
    f.b += 40'000;
    f.c -= 7;
    f.shade = Blue;
    f.whole += 301;
    nested.inner.b += 0b101;
    nested.after--;
    *odd += i;
    spaced *= 2;
    lined += (unsigned long)&lined % 128 + alignof(typeof(lined));
    *(word *)&real += 1 << 20;
  }
  return t.value + t.low + t.across + (int)(t.rest % 1021) + t.bit + t.cells[1] +
         t.real + f.name + f.a + f.b + f.c + f.shade + f.whole + nested.inner.b +
         nested.after + *odd + spaced + lined + real;
}

int main(void) {
  printf("%ld\n", integers(3));
  printf("%a\n", reals(3));
  printf("%d\n", vectors(3));
  printf("%ld\n", members(3));
}
