// RUN: %{diagnoses} -Xclang -verify-ignore-unexpected=note -std=c23 %s
#pragma omp declare simd // expected-error {{must come just before a function}}
int a;
#pragma omp declare variant(a) match(device = {kind(host)}) // expected-error {{just before its base function}}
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
#pragma omp dispatch // expected-error {{expected a call}}
  n++;
#pragma omp taskwait depend(in : *(&n + 1), (n + 1)) // expected-error {{has no address}}
#pragma omp threadprivate(n) // expected-error {{static storage}}
#pragma omp declare reduction(r : int : omp_out += n) // expected-error {{only 'omp_out' and 'omp_in'}}
#pragma omp declare reduction(r : int : omp_out += omp_in) // expected-error {{already declared}}
#pragma omp single // expected-error {{expected a statement after 'single'}}
}

void variants(void) {
#pragma omp metadirective when(device = {kind(host)} : error message("no host")) // expected-error {{no host}}
}

void declaration(void) {
#pragma omp parallel
  int declared; // expected-error {{expected expression}}
}
