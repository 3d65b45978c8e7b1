// RUN: %{clang} --target=x86_64-linux-gnu -mavx2 -O2 -S -emit-llvm %s -o - | FileCheck %s
#include "markers.h"

#define LOOP "var i i32; loop i <", NONE, 0, n, 1
#define EXPANDED(...) REGION(__VA_ARGS__)
#define I VAR(int, 0)

// Without the directive, the order of the sum must be kept.
// CHECK-LABEL: @sum(
// CHECK: fadd reassoc <8 x float>
float sum(const float *a, int n) {
  float s = 0;
  REGION("simd reduction(+: s)", "var i i32; var s f32; loop i <", NONE, &s, 0, n, 1) {
    VAR(float, 1) += a[I];
    END;
  }
  return s;
}

// No check at run time could show that these do not overlap.
// CHECK-LABEL: @gather(
// CHECK: store <4 x float>
void gather(float *a, const int *from, int n) {
  EXPANDED("simd simdlen(4)", LOOP) {
    a[I] = a[from[I]] * 2;
    END;
  }
}

// Only the reduction's own addition may be regrouped.
// CHECK-LABEL: @rounded(
// CHECK: fadd <8 x float>
// CHECK-NOT: fsub reassoc
// CHECK: fadd reassoc <8 x float>
float rounded(const float *a, float big, int n) {
  float s = 0;
  REGION("simd reduction(+: s)", "var i i32; var s f32; loop i <", NONE, &s, 0, n, 1) {
    float *sum = &VAR(float, 1);
    *sum = ((big + a[I]) - big) + *sum;
    END;
  }
  return s;
}

// A loop that only shares its work has made no such promise.
// CHECK-LABEL: @shared(
// CHECK-NOT: x float>
void shared(float *a, const int *from, int n) {
  EXPANDED("for", LOOP) {
    a[I] = a[from[I]] * 2;
    END;
  }
}

// CHECK-LABEL: @bounded(
// CHECK-NOT: x float>
void bounded(float *a, const int *from, int n) {
  EXPANDED("simd safelen(2)", LOOP) {
    a[I] = a[from[I]] * 2;
    END;
  }
}

// CHECK-LABEL: @refused(
// CHECK-NOT: x float>
void refused(float *a, int n) {
  EXPANDED("simd if(0)", LOOP) {
    a[I] *= 2;
    END;
  }
}

// CHECK-LABEL: @streamed(
// CHECK: call void @llvm.assume(i1 true) [ "align"(ptr %0, i64 64) ]
// CHECK: store {{.*}} !nontemporal
// CHECK: fence seq_cst
void streamed(float *a, int n) {
  REGION("simd aligned(a: 64) nontemporal(a)", "var i i32; var a ptr; loop i <", NONE, &a, 0, n, 1) {
    VAR(float *, 1)[I] = 1;
    END;
  }
}
