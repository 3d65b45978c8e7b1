// RUN: %{diagnoses} -Wno-empty-body %s
#define UP(i, n) for (int i = 0; i < (n); i++)
enum { ONE = 1, TWO };
int f(int);

void too_few(int n) {
#pragma omp tile sizes(2, 2)
  UP(i, n)
    f(i); // expected-error {{expected one 'for' loop here, since 'tile' applies to 2}}
#pragma omp for collapse(3)
#pragma omp tile sizes(2)
  UP(i, n)
    f(i); // expected-error {{expected one 'for' loop here, since 'for' applies to 3}}
#pragma omp tile sizes(2) apply(intratile: interchange)
  UP(i, n)
    f(i); // expected-error {{expected one 'for' loop here}}
#pragma omp reverse
  while (n) ; // expected-error {{expected a 'for' loop after 'reverse'}}
#pragma omp interchange
  UP(i, n) { // expected-error {{no code may stand between these loops}}
    f(i);
    UP(j, n) ;
  }
#pragma omp fuse
  {
    UP(i, n) ;
    f(0); // expected-error {{expected a sequence of 'for' loops after 'fuse'}}
  }
#pragma omp fuse looprange(2, 2) // expected-error {{ends at loop 3, but the sequence has 2}}
  { UP(i, n) ; UP(i, n) ; }
}

void no_loop_left(int n) {
#pragma omp for // expected-error {{'for' needs a loop, but 'unroll' generates none without 'partial'}}
#pragma omp unroll
  UP(i, n) ;
#pragma omp for
#pragma omp reverse // expected-error {{'reverse' needs a loop, but 'unroll' generates none}}
#pragma omp unroll full
  UP(i, 4) ;
#pragma omp simd // expected-error {{'simd' needs a loop, but 'split' generates several}}
#pragma omp split counts(1, omp_fill)
  UP(i, n) ;
#pragma omp for // expected-error {{'for' needs a loop, but 'fuse' generates several}}
#pragma omp fuse looprange(1, 1)
  { UP(i, n) ; UP(i, n) ; }
#pragma omp for collapse(2) // expected-error {{applies to 2 loops here, but 'unroll' leaves 1}}
#pragma omp unroll partial(2)
  UP(i, n) UP(j, n) ;
#pragma omp interchange // expected-error {{applies to 2 loops here, but 'fuse' leaves 1}}
#pragma omp fuse
  { UP(i, n) UP(j, n) ; UP(i, n) UP(j, n) ; }
#pragma omp for
#pragma omp reverse apply(simd) // expected-error {{'simd' leaves no loop for the directive around it}}
  UP(i, n) ;
#pragma omp for reduction(inscan, + : n) // expected-error {{'scan' must be directly in the loops of 'for'}}
#pragma omp tile sizes(2)
  UP(i, 4) {
#pragma omp scan inclusive(n)
  }
}

void not_rectangular(int n) {
  int k;
#pragma omp tile sizes(2, 2) // expected-error {{a bound of 'j' depends on an outer loop}}
  UP(i, n) UP(j, i) ;
#pragma omp interchange // expected-error {{'interchange' needs a rectangular nest}}
  UP(i, n) for (int j = i; j < n; j++) ;
#pragma omp for collapse(2)
#pragma omp reverse // expected-error {{'reverse' needs a rectangular nest}}
  UP(i, n) UP(j, i) ;
#pragma omp for collapse(2)
  UP(i, n)
#pragma omp stripe sizes(2) // expected-error {{'stripe' needs a rectangular nest}}
    UP(j, i) ;
#pragma omp for collapse(2)
  UP(i, n)
#pragma omp tile sizes(i) // expected-error {{'tile' cannot use 'i'}}
    UP(j, n) ;
#pragma omp fuse
  {
    for (k = 0; k < n; k++) ;
    for (int j = k; j < n; j++) ; // expected-error {{bound depends on 'k'}}
  }
}

void clauses(int n) {
#pragma omp interchange permutation(ONE, 1) // expected-error {{must list each of 1 to n once}}
  UP(i, n) UP(j, n) ;
#pragma omp for
#pragma omp tile sizes(ONE - 1) // expected-error {{must be positive}}
  UP(i, n) ;
#pragma omp for
#pragma omp tile sizes(1.5 * n) // expected-error {{is not an integer}}
  UP(i, n) ;
#pragma omp tile sizes(2) apply(grid(TWO): reverse) // expected-error {{a constant from 1 to 1}}
  UP(i, n) ;
#pragma omp tile sizes(2) apply(grid(n): reverse) // expected-error {{a constant from 1 to 1}}
  UP(i, n) ;
#pragma omp interchange apply(interchanged(2, 1): reverse, reverse) // expected-error {{must ascend}}
  UP(i, n) UP(j, n) ;
#pragma omp interchange apply(reverse) // expected-error {{one directive for each of its loops, which is 2}}
  UP(i, n) UP(j, n) ;
#pragma omp reverse apply(reverse) apply(reversed(1): unroll) // expected-error {{names a loop twice}}
  UP(i, n) ;
#pragma omp reverse apply(reverse apply(simd)) // expected-error {{'reverse' applies 'simd'}}
  UP(i, n) ;
}

void jumps(int n) {
#pragma omp unroll // expected-note {{the directive is here}}
  UP(i, n) break; // expected-error {{'break' cannot leave the body of 'unroll'}}
}
