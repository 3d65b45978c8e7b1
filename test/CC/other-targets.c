// RUN: frond-cc --target=x86_64-pc-windows-gnu --emit-markers %s | FileCheck %s --check-prefix=WINDOWS
// RUN: frond-cc --target=powerpc64le-linux-gnu --emit-markers %s | FileCheck %s --check-prefix=POWER
// A marker's arguments do not depend on a target's calling convention or formats.

// WINDOWS: @__frond_region({{.*}}, i32 noundef 0, i32 noundef %{{.*}}, i64 noundef 1)
// POWER: var sum {{[a-z0-9=]+}} align=16 combine identity
long double largest(int n) {
  long double sum = 0;
#pragma omp parallel for reduction(max : sum)
  for (int i = 0; i < n; ++i)
    sum = i;
  return sum;
}
