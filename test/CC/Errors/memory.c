// RUN: %{diagnoses} %s
#include <omp.h>
int global;
omp_allocator_handle_t made;
#pragma omp allocate(global) allocator(made) // expected-error {{must be a predefined one}}

void directive(int n) {
  int twice, early, changed, odd, outer;
  omp_allocator_handle_t late = made;
  made = late;
#pragma omp allocate(n) // expected-error {{not a parameter}}
#pragma omp allocate(twice)
#pragma omp allocate(twice) // expected-error {{already}}
#pragma omp allocate(early) allocator(late) // expected-error {{declared or changed after 'early'}}
#pragma omp allocate(changed) allocator(made) // expected-error {{declared or changed after 'changed'}}
#pragma omp allocate(odd) align(1 + 2) // expected-error {{power of two}}
  {
#pragma omp allocate(outer) // expected-error {{declared in the block}}
  }
  switch (n) {
    int passed;
#pragma omp allocate(passed)
  case 1: // expected-error {{passes the allocation of 'passed'}}
    goto inside;
  }
  {
    int skipped;
#pragma omp allocate(skipped)
  inside:; // expected-error {{passes the allocation of 'skipped'}}
  }
}

void clauses(int n, omp_alloctrait_t *traits) {
  int a[4];
  omp_depend_t object;
#pragma omp target uses_allocators(made(traits)) // expected-error {{an array for its traits}}
  ;
#pragma omp target uses_allocators(n) // expected-error {{can hold an allocator}}
  ;
#pragma omp taskwait depend(iterator(float f = 0 : 1), in : a[(int)f]) // expected-error {{integer or a pointer}}
#pragma omp taskwait depend(iterator(i = a : n), in : a[i]) // expected-error {{wrong type}}
#pragma omp taskwait depend(iterator(i = 0 : n : 1 - 1), in : a[i]) // expected-error {{must not be 0}}
#pragma omp taskwait depend(iterator(i = 0 : n), in : (a[i] + 1)) // expected-error {{has no address}}
#pragma omp depobj(n) depend(in : a) // expected-error {{not an 'omp_depend_t'}}
#pragma omp interop init(target : n) // expected-error {{not an 'omp_interop_t'}}
}
