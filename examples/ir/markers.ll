; Markers as a front end in any language would write them, for:
;
;   long sum = 0;
;   #pragma omp parallel for reduction(+: sum) schedule(dynamic, chunk)
;   for (long i = 0; i < 1000; ++i)
;     sum += i * i;
;
; clang -fpass-plugin=FrondPasses.so markers.ll -lomp

@directive = private constant [56 x i8] c"parallel for reduction(+: sum) schedule(dynamic, chunk)\00"
@signature = private constant [46 x i8] c"var sum i64; var i i64; value chunk; loop i <\00"
@file = private constant [6 x i8] c"sum.c\00"
@format = private constant [11 x i8] c"sum = %ld\0A\00"

define i32 @main() {
entry:
  %sum = alloca i64
  store i64 0, ptr %sum
  %enter = call i1 (i32, ptr, ptr, ptr, i32, i32, ...) @__frond_region(
      i32 1, ptr @directive, ptr @signature, ptr @file, i32 2, i32 1,
      ptr %sum,               ; var sum
      ptr null,               ; var i, which does not outlive the loop
      i32 16,                 ; value chunk
      i64 0, i64 1000, i64 1) ; loop i: the first value, the bound, the step
  br i1 %enter, label %body, label %after

body:
  %own.sum = call ptr @__frond_var(i32 0)
  %own.i = call ptr @__frond_var(i32 1)
  %i = load i64, ptr %own.i
  %square = mul i64 %i, %i
  %old = load i64, ptr %own.sum
  %new = add i64 %old, %square
  store i64 %new, ptr %own.sum
  call void @__frond_end()
  br label %after

after:
  %result = load i64, ptr %sum
  call i32 (ptr, ...) @printf(ptr @format, i64 %result)
  ret i32 0
}

declare i1 @__frond_region(i32, ptr, ptr, ptr, i32, i32, ...)
declare ptr @__frond_var(i32)
declare void @__frond_end()
declare i32 @printf(ptr, ...)
