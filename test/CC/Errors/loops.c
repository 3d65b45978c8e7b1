// RUN: %{diagnoses} %s
int f(int);
_Thread_local int local;

void shapes(int n, double d) {
  int i, j;
#pragma omp for
  while (n) ; // expected-error {{expected a 'for' loop after 'for'}}
#pragma omp for
  for (; i < n; i++) ; // expected-error {{must start by setting one variable}}
#pragma omp for
  for (i = 0, j = 0; i < n; i++) ; // expected-error {{must start by setting one variable}}
#pragma omp for
  for (d = 0; d < n; d++) ; // expected-error {{'d' must be an integer or a pointer}}
#pragma omp for
  for (local = 0; local < n; local++) ; // expected-error {{'local' is threadprivate}}
#pragma omp simd
  for (i = 0;; i++) ; // expected-error {{must compare 'i'}}
#pragma omp for
  for (i = 0; i < n && j; i++) ; // expected-error {{must compare 'i'}}
#pragma omp for
  for (i = 0; i < d; i++) ; // expected-error {{bound must be an integer}}
#pragma omp for
  for (i = 0; i < f(i); i++) ; // expected-error {{bound depends on 'i'}}
#pragma omp for
  for (i = 1; i < n; i *= 2) ; // expected-error {{must add an integer to 'i'}}
#pragma omp for
  for (i = 1; i < n; i = 2 - i) ; // expected-error {{must add an integer to 'i'}}
#pragma omp for
  for (i = 1; i < n;) ; // expected-error {{must add an integer to 'i'}}
#pragma omp for
  for (i = 1; i < n; i += i) ; // expected-error {{step depends on 'i'}}
#pragma omp for
  for (i = 0; i < n; i--) ; // expected-error {{'i' must increase}}
#pragma omp for
  for (i = 0; i != n; i += 2) ; // expected-error {{step must be 1 or -1}}
}

void nests(int n) {
  int i, j;
#pragma omp for collapse(n) // expected-error {{must be a positive constant}}
  for (i = 0; i < n; i++) ;
#pragma omp for collapse(2)
  for (i = 0; i < n; i++)
    f(i); // expected-error {{expected one 'for' loop here}}
#pragma omp for collapse(2)
  for (i = 0; i < n; i++)
    for (i = 0; i < n; i++) ; // expected-error {{'i' belongs to an outer loop}}
#pragma omp for collapse(2)
  for (i = 0; i < n; i++)
    for (j = 0; j < i * i; j++) ; // expected-error {{as in 'a * i + b'}}
#pragma omp for collapse(2)
  for (i = 0; i < n; i++) {
    int m = f(i);
    for (j = 0; j < m; j++) ; // expected-error {{bound depends on 'm'}}
  }
#pragma omp for ordered(2)
  for (i = 0; i < n; i++) { // expected-error {{no code may stand between}}
    f(i);
    for (j = 0; j < n; j++) ;
  }
}
