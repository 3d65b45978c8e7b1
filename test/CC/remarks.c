// RUN: frond-cc -O2 -c %s -o %t.o -Rpass=frond -Rpass-missed=frond 2>&1 | grep remark: | FileCheck %s
// RUN: frond-cc -O2 -c %s -o %t.o 2>&1 | count 0
// RUN: frond-cc -O2 -c %s -o %t.o -Rpass=frond -fno-openmp-fast-paths 2>&1 | count 0
// RUN: frond-cc -O0 -c %s -o %t.o -Rpass-missed=frond 2>&1 | FileCheck %s --check-prefix=OFF
void unknown(int);

void loops(int *a, int n) {
// CHECK: :[[@LINE+3]]:{{.*}} 'parallel' will run without a fork when its loop is short [-Rpass=frond-lower]
// CHECK: :[[@LINE+2]]:{{.*}} 'for' will work out its static schedule inline
// OFF: :[[@LINE+1]]:{{.*}} will not take fast paths: they are off for this function
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    a[i] = i;

// CHECK: :[[@LINE+2]]:{{.*}} 'parallel' will not run without a fork when its loop is short: the body has a loop, a directive or an unknown call [-Rpass-missed=frond-lower]
// CHECK: :[[@LINE+1]]:{{.*}} 'for' will not claim chunks from counters: its schedule is chosen at run time
#pragma omp parallel for schedule(runtime)
  for (int i = 0; i < n; ++i)
    unknown(i);

// CHECK: :[[@LINE+1]]:{{.*}} 'task' will not run as a call: a clause needs the runtime
#pragma omp task depend(out : n)
  *a = 0;
}
