// Complete tiles, and loops that are reversed, interchanged or fused, become
// vector code with no test at run time of whether an index wraps.
// RUN: frond-cc -O2 -S -emit-llvm -fno-discard-value-names -Werror %s -o - \
// RUN:   | FileCheck %s --implicit-check-not=scevcheck
//
// Without threads, the transformations are kept for the sake of `simd`.
// RUN: frond-cc -fopenmp-simd --emit-markers %s | grep "transform .* interchange"
#define UP(i, n) for (int i = 0; i < (n); i++)

// CHECK-LABEL: define {{.*}} @tiled(
// CHECK: fadd <{{[0-9]+}} x float>
void tiled(int n, float (*restrict a)[512], float (*restrict b)[512]) {
#pragma omp tile sizes(4, 8)
  UP(i, n) UP(j, n) a[i][j] += b[i][j + 1];
}

// CHECK-LABEL: define {{.*}} @any_size(
// CHECK: fadd <{{[0-9]+}} x float>
void any_size(int n, int size, float *restrict a, float *restrict b) {
#pragma omp tile sizes(size, size)
  UP(i, n) for (int j = 1; j < n; j++) a[i * 512 + j] += b[j - 1];
}

// CHECK-LABEL: define {{.*}} @reversed(
// CHECK: fadd <{{[0-9]+}} x float>
void reversed(int n, float *restrict a, float *restrict b) {
#pragma omp reverse
  UP(i, n) a[i] += b[i + 1];
}

// CHECK-LABEL: define {{.*}} @interchanged(
// CHECK: fadd <{{[0-9]+}} x float>
void interchanged(int n, float (*restrict a)[512], float *restrict b) {
#pragma omp simd collapse(2)
#pragma omp interchange
  UP(j, n) UP(i, n) a[i][j] += b[j];
}

// CHECK-LABEL: define {{.*}} @fused(
// CHECK: fadd <{{[0-9]+}} x float>
// CHECK: fmul <{{[0-9]+}} x float>
void fused(int n, int m, float *restrict a, float *restrict b) {
#pragma omp fuse
  {
    UP(i, n) a[i] += 1;
    UP(i, m) b[i] *= 3;
  }
}

// CHECK-LABEL: define {{.*}} @unrolled(
// CHECK-COUNT-5: call void @work(
// CHECK-NOT: br
// CHECK: ret void
void work(int);
void unrolled(void) {
#pragma omp unroll full
  UP(i, 5) work(i);
}
