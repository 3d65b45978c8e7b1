// RUN: %{diagnoses} -Xclang -verify-ignore-unexpected=note %s
int global, own;
#pragma omp threadprivate(own)
extern int open[];
struct record { int x[2]; } record;

void none(int n, int *p) {
  int sum = 0, inner;
#pragma omp parallel for default(none) reduction(+ : sum)
  for (int i = 0; i < n; i++) // expected-error {{'n' must be listed}}
    sum += own + global + global; // expected-error {{'global' must be listed}}
#pragma omp parallel default(none)
#pragma omp single firstprivate(n) private(inner) // expected-error {{'n' must be listed}}
  inner = n;
#pragma omp parallel default(none : pointer)
  n = *p; // expected-error {{'p' must be listed}}
}

void items(const int fixed, int *p, int **pp, double d) {
#pragma omp parallel private(items) // expected-error {{'items' is not a variable}}
  ;
#pragma omp parallel private(fixed) // expected-error {{'fixed' is const}}
  ;
#pragma omp parallel firstprivate(open) // expected-error {{incomplete type}}
  ;
#pragma omp parallel shared(own) // expected-error {{'own' is threadprivate}}
  ;
#pragma omp parallel copyin(global) // expected-error {{'global' is not threadprivate}}
  ;
#pragma omp parallel num_threads(d) // expected-error {{'d' is not an integer}}
  ;
#pragma omp parallel num_threads(1 - 2) // expected-error {{must be positive}}
  ;
#pragma omp parallel if (record) // expected-error {{is not a condition}}
  ;
#pragma omp parallel reduction(+ : record) // expected-error {{no reduction '+' is declared}}
  ;
#pragma omp parallel reduction(mine : d) // expected-error {{no reduction 'mine' is declared}}
  ;
#pragma omp parallel reduction(+ : p[1:]) // expected-error {{needs a length}}
  ;
#pragma omp parallel reduction(+ : pp[0:2][0:2]) // expected-error {{not a part of one array}}
  ;
#pragma omp parallel reduction(+ : record.x[0]) // expected-error {{member of a structure}}
  ;
}

void undeclared(void) {
#pragma omp parallel private(missing) // expected-error {{undeclared identifier 'missing'}}
  ;
}

#pragma omp declare_induction(own : int) inductor(omp_var += omp_step) collector(omp_step * omp_idx)
void iterations(int *a, int x) {
#pragma omp taskloop
  for (int i = 0; i < 4; ++i) {
    ++a[i];
#pragma omp task_iteration depend(in : a[i]) // expected-error {{must come first}}
  }
#pragma omp simd induction(step(0.5), own : x) // expected-error {{has no induction of this name}}
  for (int i = 0; i < 4; ++i)
    ;
}

enum { Minus = -1, Zero };
void signs(int *p) {
#pragma omp task priority(Zero)
  ;
#pragma omp task priority(Minus) // expected-error {{must not be negative}}
  ;
#pragma omp teams num_teams(Zero : 2) // expected-error {{must be positive}}
  ;
#pragma omp teams thread_limit(Zero) // expected-error {{must be positive}}
  ;
#pragma omp parallel num_threads(2, Minus) // expected-error {{must be positive}}
  ;
#pragma omp simd aligned(p : Minus) // expected-error {{must be positive}}
  for (int i = 0; i < 4; ++i)
    ;
#pragma omp for schedule(dynamic, Zero) // expected-error {{must be positive}}
  for (int i = 0; i < 4; ++i)
    ;
#pragma omp tile sizes(Minus) // expected-error {{must be positive}}
  for (int i = 0; i < 4; ++i)
    ;
}

void unusual(_Complex int gauss, _BitInt(200) huge, int *p, int n) {
#pragma omp parallel reduction(max : gauss) // expected-error {{no reduction 'max' is declared}}
  ;
#pragma omp simd linear(gauss) // expected-error {{not supported in 'linear'}}
  for (int i = 0; i < 4; ++i)
    ;
#pragma omp for
  for (huge = 0; huge < 4; ++huge) // expected-error {{more than 128 bits is not supported}}
    ;
#pragma omp masked task depend(iterator(i = 0 : n), in : p[i]) // expected-error {{not supported on an inner leaf}}
  ;
#pragma omp single task depend(iterator(i = 0 : n), in : p[i]) // expected-error {{not supported on an inner leaf of 'single task'}}
  ;
#pragma omp target map((p + 1)) // expected-error {{has no address}}
  ;
}

void variadic(int n, ...) {
  __builtin_va_list rest;
#pragma omp parallel
#pragma omp critical
  __builtin_va_start(rest, n); // expected-error {{'va_start' is not supported in 'parallel'}}
}
