// RUN: frond-cc -g -O2 -c %s -o %t.o && llvm-dwarfdump --verify --quiet %t.o
// RUN: frond-cc -g -c %s -o %t.o && llvm-dwarfdump --verify --quiet %t.o
// RUN: frond-cc %t.o -o %t
// RUN: timeout 120 gdb -nx -batch -iex "set debuginfod enabled off" %t \
// RUN:   -ex "break debugger.c:$(grep -n 'stop[ ]here' %s | cut -d: -f1) if i == 7" -ex run \
// RUN:   -ex "p mine" -ex "p copied" -ex "p shared" -ex "p table" -ex "p global" \
// RUN:   -ex "p local" -ex "p parameter" -ex "p sum" | FileCheck %s
// CHECK:      hit Breakpoint 1
// CHECK:      $1 = 70
// CHECK-NEXT: $2 = {x = 1, y = 7}
// CHECK-NEXT: $3 = 2.5
// CHECK-NEXT: $4 = {4, 5, 6}
// CHECK-NEXT: $5 = 107
// CHECK-NEXT: $6 = 8
// CHECK-NEXT: $7 = 1
// CHECK-NEXT: $8 = 0
int global = -1;

int main(int parameter, char **argv) {
  struct { int x, y; } copied = {1, 2};
  int mine = -1, table[3] = {4, 5, 6};
  double shared = 2.5, sum = 1000;
#pragma omp parallel num_threads(8) private(mine, global)
#pragma omp for firstprivate(copied) reduction(+ : sum) schedule(static, 1)
  for (int i = 0; i < 8; i++) {
    int local = i + parameter;
    mine = 10 * i, global = 100 + i, copied.y = i;
    sum += shared * table[1] + local; // stop here
  }
}
