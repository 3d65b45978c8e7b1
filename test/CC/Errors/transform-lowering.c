// What only the lowering can see is reported at the transformation to blame.
// RUN: not frond-cc -c %s -o %t.o -ferror-limit=0 2>&1 | FileCheck %s
#define UP(i, n) for (int i = 0; i < (n); i++)

void full(int n) {
// CHECK: :[[@LINE+1]]:13: error: 'unroll full' needs a constant count of iterations
#pragma omp unroll full
  UP(i, n) ;
}

void factor(int n) {
#pragma omp for
// CHECK: :[[@LINE+1]]:13: error: 'unroll' needs a positive integer constant
#pragma omp unroll partial(n)
  UP(i, n) ;
}

void counts(int n) {
// CHECK: :[[@LINE+1]]:13: error: 'split' needs a non-negative integer constant
#pragma omp split counts(n, omp_fill)
  UP(i, n) ;
}

void doacross(int n) {
// CHECK: :[[@LINE+1]]:13: error: the loops of 'doacross' cannot be transformed
#pragma omp for ordered(1)
#pragma omp reverse
  UP(i, n) {
#pragma omp ordered doacross(source :)
  }
}

void label(int n) {
// CHECK: :[[@LINE+1]]:13: error: taking the address of a label is not supported here
#pragma omp split counts(1, omp_fill)
  UP(i, n) { void *volatile to = &&here; here: (void)to; }
}

void second_part(int n) {
#pragma omp split counts(1, omp_fill) apply(split: parallel for, simd)
  UP(i, n) {
// CHECK: :[[@LINE+1]]:13: error: {{.*}}'critical'{{.*}}'simd'
#pragma omp critical
    ;
  }
}

#define SPLIT(i) _Pragma("omp split counts(1, 1, 1, omp_fill)") UP(i, n)
void too_many(int n) {
// CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: the transformations need more than 256 copies
  SPLIT(a) SPLIT(b) SPLIT(c) SPLIT(d)
  SPLIT(e) ;
}
