// What profilers and the optimiser are told about the calls to the runtime.
// RUN: %{clang} -S -emit-llvm %s -o %t.ll
// RUN: FileCheck %s < %t.ll
// RUN: FileCheck %s --check-prefix=DECL < %t.ll
#include "markers.h"

// An ident_t holds the flags, the length of the text, and the text.
void f(int n) {
  // CHECK: [[TEXT:@[0-9]+]] = {{.*}} [20 x i8] c";runtime.c;f;[[#@LINE+2]];3;;\00"
  // CHECK: [[EXPLICIT:@[0-9]+]] = {{.*}} { i32 0, i32 34, i32 0, i32 19, ptr [[TEXT]] }
  POINT("barrier");

  // CHECK: [[TEXT:@[0-9]+]] = {{.*}} c";runtime.c;f;[[#@LINE+3]];3;;\00"
  // CHECK: [[WORK:@[0-9]+]] = {{.*}} { i32 0, i32 514, {{.*}} [[TEXT]] }
  // CHECK: [[IMPLICIT:@[0-9]+]] = {{.*}} { i32 0, i32 66, {{.*}} [[TEXT]] }
  REGION("for schedule(guided)", "var i i32; loop i <", NONE, 0, n, 1) END;

  // CHECK: [[SINGLE:@[0-9]+]] = {{.*}} { i32 0, i32 322,
  REGION("single", "") END;
  // CHECK: [[SECTIONS:@[0-9]+]] = {{.*}} { i32 0, i32 194,
  REGION("sections", "") END;

  // A file's name cannot add fields.
  // CHECK: c";a_b.c;f;7;8;;\00"
  __frond_point(1, "barrier", "", "a;b.c", 7, 8);

  REGION("parallel private(n) allocate(n)", "var n i32", &n) END;
}
// CHECK: @__kmpc_barrier(ptr [[EXPLICIT]],
// CHECK: @__kmpc_dispatch_init_8u(ptr [[WORK]],
// CHECK: @__kmpc_barrier(ptr [[IMPLICIT]],
// CHECK: @__kmpc_barrier(ptr [[SINGLE]],
// CHECK: @__kmpc_barrier(ptr [[SECTIONS]],

// DECL-DAG: declare i32 @__kmpc_global_thread_num(ptr) [[QUERY:#[0-9]+]]
// DECL-DAG: declare void @__kmpc_barrier(ptr, i32) [[CONVERGENT:#[0-9]+]]
// DECL-DAG: declare !callback ![[#]] void @__kmpc_fork_call(ptr, i32, ptr, ...)
// DECL-DAG: declare noalias ptr @__kmpc_aligned_alloc(
// DECL-DAG: define internal void @f.omp_parallel.1(ptr noalias %0, ptr noalias %1, ptr noalias %2) [[OUTLINED:#[0-9]+]]
// DECL-DAG: attributes [[QUERY]] = { nosync nounwind willreturn memory(inaccessiblemem: read) }
// DECL-DAG: attributes [[CONVERGENT]] = { convergent nounwind }
// DECL-DAG: attributes [[OUTLINED]] = { noinline nounwind optnone {{.*}}"target-cpu"=
