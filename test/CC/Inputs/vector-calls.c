// Calls by name those variants of vector-functions.c that vectorisers seldom
// choose: masked ones, and those whose vectors are not one register each.
#include "check.h"

#define VECTOR(name, type, lanes)                                              \
  typedef type name __attribute__((vector_size(lanes * sizeof(type))))
VECTOR(d2, double, 2);
VECTOR(d8, double, 8);
VECTOR(l2, long, 2);
VECTOR(f2, float, 2);
VECTOR(f4, float, 4);
VECTOR(i4, int, 4);
VECTOR(i16, int, 16);
VECTOR(s2, short, 2);
VECTOR(c4, char, 4);
VECTOR(c16, char, 16);
struct f16 { f4 part[4]; };
struct i32 { i16 part[2]; };

d2 _ZGVbM2v_branchy(d2, l2);
f4 _ZGVbN4vvv_mixed(i4, d2, d2, c4);
struct f16 _ZGVbN16vuv_mixed(i4, i4, i4, i4, double, c16);
s2 _ZGVbN2vv_narrow(s2, f2);
i4 _ZGVbN4ls1u_strided(const int *, int);
void _ZGVbM2ulv_store(int *, int, d2, l2);

#pragma GCC push_options
#pragma GCC target("avx512f")
d8 _ZGVeM8v_branchy(d8, unsigned);
struct i32 _ZGVeM32v_wide(i16, i16, unsigned, unsigned);
static void with_mask_registers(void) {
  CHECK(_ZGVeM8v_branchy((d8){0, 0, 0, 0, 0, 0, 10}, 1 << 6)[6] == 20);
  // An inactive lane would divide by zero.
  i16 low = {0, 0, 0, 5}, high = {0};
  high[15] = 2;
  struct i32 got = _ZGVeM32v_wide(low, high, 1 << 3, 1 << 15);
  CHECK(got.part[0][3] == 200 && got.part[1][15] == 500);
}
#pragma GCC pop_options

int main(void) {
  CHECK(_ZGVbM2v_branchy((d2){1, 10}, (l2){0, -1})[1] == 20);
  i4 up = {1, 2, 3, 4};
  f4 four = _ZGVbN4vvv_mixed(up, (d2){5, 6}, (d2){7, 8}, (c4){1, 2, 3, -4});
  CHECK(four[0] == 6 && four[2] == 24 && four[3] == -28);
  struct f16 sixteen = _ZGVbN16vuv_mixed(up, up, up, up * 10, 0.5, (c16){0} + 8);
  CHECK(sixteen.part[1][1] == 6 && sixteen.part[3][2] == 34);
  s2 two = _ZGVbN2vv_narrow((s2){9, -9}, (f2){1, 2});
  CHECK(two[0] == 8 && two[1] == -11);
  int a[7] = {0, 1, 2, 3, 4, 5, 6};
  CHECK(_ZGVbN4ls1u_strided(a + 6, -2)[2] == 0);
  _ZGVbM2ulv_store(a, 3, (d2){30, 40}, (l2){0, 1});
  CHECK(a[3] == 3 && a[4] == 40);
  if (__builtin_cpu_supports("avx512f"))
    with_mask_registers();
  puts("ok");
}
