// RUN: frond-cc -O2 -c %s -o %t.o && llvm-size --common %t.o > %t.size
// RUN: awk 'NR == 2 { small = $3 < 4096 } END { exit !small }' %t.size
// A loop that may use its team's counters adds no large table to its object.
// RUN: frond-cc -O0 -c %s -o %t.o && llvm-nm -g -U %t.o | grep -v ' C ' | count 1
// Of what comes from the host's library, only common variables are exported.
// A simd loop needs no runtime, and so compiles for any processor.
// RUN: frond-cc --target=armv7-linux-gnueabihf -fopenmp-simd -O2 -c %s -o %t.o
static void fill(int *a, int n) {
#pragma omp for simd schedule(dynamic)
  for (int i = 0; i < n; ++i)
    a[i] = i;
}

void run(int *a, int n) {
  double sum = 0;
#pragma omp parallel reduction(+ : sum)
  fill(a, n);
}
