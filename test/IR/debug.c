// RUN: %{clang} -g -O2 -c %s -o %t.o && llvm-dwarfdump --verify --quiet %t.o
// RUN: llvm-dwarfdump --name=main.omp_parallel.1 --show-children %t.o | grep '"mine"'
// RUN: %{clang} -g -O0 -c %s -o %t.o && llvm-dwarfdump --verify --quiet %t.o
// RUN: clang %t.o %{libomp} -o %t
// RUN: timeout 120 gdb -nx -batch -iex "set debuginfod enabled off" %t \
// RUN:   -ex "break stop" -ex run -ex up -ex "p mine" -ex "p big[9999]" -ex "p shared" \
// RUN:   -ex "p local" | FileCheck %s
#include "markers.h"

__attribute__((optnone)) void stop(int *p) {}

int main(void) {
  int mine = 1, shared = 2, big[10000] = {[9999] = 3};
  // The large copy is on the heap.
  REGION("parallel masked num_threads(2) filter(1) firstprivate(mine, big)",
         "var mine i32; var big i32 count=10000; var shared i32", &mine, big, &shared) {
    int local = VAR(int, 2) + 20;
    VAR(int, 0) += 10;
    (&VAR(int, 1))[9999] += 30;
    stop(&local), stop(&VAR(int, 0));
    // CHECK:      main.omp_parallel.1 () at {{.*}}debug.c:[[#@LINE-1]]
    // CHECK:      $1 = 11
    // CHECK-NEXT: $2 = 33
    // CHECK-NEXT: $3 = 2
    // CHECK-NEXT: $4 = 22
    END;
  }
}
