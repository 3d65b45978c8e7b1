// RUN: %{diagnoses} -Xclang -verify-ignore-unexpected=note -std=c23 %s
#pragma omp declare simd // expected-error {{'declare simd' is not supported}}
int a;
#pragma omp requires unified_address // expected-error {{'requires' is not supported}}
int b;
#pragma omp barrier // expected-error {{must be inside a function}}
int c;
#pragma omp error severity(warning) message("take " "care") // expected-warning {{take care}}
#pragma omp error // expected-error {{reached an 'error' directive}}
int used;

int syntax(void) {
#pragma omp paralel // expected-error {{unknown}}
#pragma omp parallel schedule(static) // expected-error {{'schedule'}}
#pragma omp parallel ompx_fast // expected-error {{vendor's clause}}
  [[omp::directive(parallel)]]; // expected-error {{attributes are not supported}} expected-warning {{unknown attribute}}
  return used;
}
#pragma omp threadprivate(used) // expected-error {{before its first use}}

void placement(int n) {
  if (n)
#pragma omp barrier // expected-error {{'barrier' is not a statement}}
#pragma omp section // expected-error {{'section'}}
#pragma omp sections
  n++; // expected-error {{expected a block after 'sections'}}
#pragma omp critical
  {
#pragma omp barrier // expected-error {{'critical'}}
  }
#pragma omp dispatch // expected-error {{'dispatch'}}
  syntax();
#pragma omp threadprivate(n) // expected-error {{static storage}}
#pragma omp declare reduction(r : int : omp_out += n) // expected-error {{only 'omp_out' and 'omp_in'}}
#pragma omp declare reduction(r : int : omp_out += omp_in) // expected-error {{already declared}}
#pragma omp single // expected-error {{expected a statement after 'single'}}
}

void declaration(void) {
#pragma omp parallel
  int declared; // expected-error {{expected expression}}
}
