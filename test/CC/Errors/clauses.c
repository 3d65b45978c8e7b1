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
