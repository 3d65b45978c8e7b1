// RUN: %{diagnoses} %s
struct record { int member; } a, b;
int __attribute__((ext_vector_type(4))) lanes;
int *p;

void f(int x, int y, int v) {
#pragma omp atomic
  x = y + 1; // expected-error {{needs a statement like 'x += expr;'}}
#pragma omp atomic
  x %= 2; // expected-error {{needs a statement like}}
#pragma omp atomic
  x = x * 2 + 1; // expected-error {{needs a statement like}}
#pragma omp atomic
  { x++; y++; } // expected-error {{needs a statement like}}
#pragma omp atomic
  x += x; // expected-error {{must not use the location}}
#pragma omp atomic read
  v = x + 1; // expected-error {{like 'v = x;'}}
#pragma omp atomic write
  x++; // expected-error {{like 'x = expr;'}}
#pragma omp atomic write
  a = b; // expected-error {{must have a scalar type}}
#pragma omp atomic capture
  { v = y; x++; } // expected-error {{like '{ v = x; x += expr; }'}}
#pragma omp atomic capture
  x = x++; // expected-error {{must not use the location}} expected-warning {{unsequenced}}
#pragma omp atomic compare
  if (x < y) { x = v; } // expected-error {{like 'if (x < expr) { x = expr; }'}}
#pragma omp atomic compare
  if (x == y) { x = 1; } else { v = x; } // expected-error {{needs a statement like}}
#pragma omp atomic
  lanes.x++; // expected-error {{not supported on a named part of a vector}}
#pragma omp atomic
  p += *&p[0]; // expected-error {{must not use the location}}
}
