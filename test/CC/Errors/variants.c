// RUN: %{diagnoses} %s
// An error hides those of the declaration that ends just before it.
#define NEXT _Static_assert(1, "");
int shadowed, other(int), pointed(int *, void *);

#pragma omp declare variant(other) match(user = {condition(n)}) // expected-error {{parameter of the base function in a selector is not supported}}
int by_parameter(int n);
#pragma omp declare variant(other) match(user = {condition(shadowed)}) // expected-error {{parameter of the base function}}
int by_shadow(int shadowed);
#pragma omp declare variant(other) match(construct = {dispatch}) adjust_args(need_device_ptr : n) // expected-error {{'n' is not a pointer}}
int adjusted(int n);
#pragma omp declare variant(other) match(construct = {dispatch}) adjust_args(nothing : m) // expected-error {{'m' is not a parameter}}
int misnamed(int n);
#pragma omp declare variant(other) match(construct = {dispatch}) append_args(interop(target)) // expected-error {{for each appended argument}}
int appended(int n);
#pragma omp declare variant(pointed) match(construct = {dispatch}) append_args(interop(target)) // expected-error {{variadic}}
int variadic(int *p, ...);
#pragma omp declare variant(other) match(construct = {simd(simdlen(4))}) // expected-error {{takes vectors is not supported}}
char vectors(char c);
NEXT
#pragma omp begin declare variant match(construct = {parallel})
float other(int n) { return n; } // expected-error {{with the type of 'other'}}
#pragma omp end declare variant
NEXT
#pragma omp end declare variant // expected-error {{no 'begin'}}
NEXT
#pragma omp metadirective when(device = {kind(host)} : declare target) // expected-error {{not supported outside a function}}
NEXT
NEXT
#pragma omp declare simd uniform(m) // expected-error {{'m' is not a parameter of 'simd'}}
#pragma omp declare simd linear(x) // expected-error {{integer or a pointer}}
#pragma omp declare simd linear(p : n) // expected-error {{uniform integer}}
#pragma omp declare simd linear(p : shadowed) // expected-error {{not an integer constant}}
#pragma omp declare simd aligned(n) // expected-error {{must be a pointer}}
#pragma omp declare simd simdlen(2 - 2) // expected-error {{must be positive}}
#pragma omp declare simd(another) // expected-error {{not the function that follows}}
int simd(int n, int *p, float x);
#pragma omp declare simd // expected-warning {{so it has none}}
long double too_wide(long double x);

void directives(int n) {
  struct { int a; } s;
#pragma omp metadirective when(user = {condition(n)} : parallel) // expected-error {{static variable}}
  {
    static int count;
    ++count;
  }
#pragma omp metadirective when(user = {condition(s)} : barrier) // expected-error {{wrong type}}
#pragma omp metadirective when(user = {condition(score(n) : 1)} : barrier) // expected-error {{a score must be a constant}}
}

void unbalanced(void) {
#pragma omp end metadirective // expected-error {{no 'begin'}}
}
