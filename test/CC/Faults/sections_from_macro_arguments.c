// RUN: %{runs} %s
// A macro that wraps its argument in parentheses may write sections for depend and map.
#include <stdio.h>
#define PRAGMA(text) _Pragma(#text)
#define AFTER(v, n) PRAGMA(omp task depend(inout : (v)[0 : (n)]))
#define ON_DEVICE(v, n) PRAGMA(omp target map(tofrom : (v)[0 : (n)]))
struct vector { int size, *data; };
int main(void) {
  int cells[4] = {1};
  struct vector v = {4, cells};
  int *data = cells;
#pragma omp parallel
#pragma omp single
  {
    AFTER(v.data, v.size) v.data[0] += 2;
    AFTER(v.data, v.size) v.data[0] *= 5;
  }
  ON_DEVICE(data, 4) data[0]++;
  puts(cells[0] == 16 ? "ok" : "wrong");
}
