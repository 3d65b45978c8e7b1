// RUN: frond-cc -O2 -fauto-parallel -Rpass=frond -Rpass-missed=frond -c %s -o %t.o \
// RUN:   -Xclang -verify
// Without the option there is no remark.
// RUN: frond-cc -O2 -Rpass=frond -Rpass-missed=frond -c %s -o %t.o 2>&1 | count 0
double a[900][900], b[900][900], c[900][900];
int where[900];
void log_value(double);

void product(int n) {
  for (int i = 0; i < n; i++) // expected-remark {{loop nest interchanged, tiled, register-tiled, parallelized}}
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++) c[i][j] += a[i][k] * b[k][j];
}

void sweep(int n) {
  for (int i = 1; i < n; i++) // expected-remark {{loop nest tiled, skewed into a wavefront, parallelized}}
    for (int j = 1; j < n; j++) a[i][j] += a[i - 1][j] * a[i][j - 1];
}

void paths(int n, int (*restrict t)[4000]) {
  for (int i = 1; i < n; i++) // expected-remark {{too little in each iteration for a wavefront}}
    for (int j = 1; j < n; j++) t[i][j] = t[i - 1][j] + t[i][j - 1];
}

void chain(int n) {
  for (int i = 1; i < n; i++) // expected-remark {{it carries a dependence through 'a'}}
    for (int j = 1; j < n; j++) a[i][j] += a[i][j - 1] * a[i - 1][n - j];
}

void call(int n) {
  for (int i = 0; i < n; i++) // expected-remark {{the call to 'log_value' may have side effects}}
    for (int j = 0; j < n; j++) log_value(a[i][j]);
}

void scatter(int n) {
  for (int i = 0; i < n; i++) // expected-remark {{a subscript of 'a' is not affine}}
    for (int j = 0; j < n; j++) a[where[i]][j] += 1;
}

void transposed(int n) {
  for (int i = 0; i < n; i++) // expected-remark {{loop nest interchanged, tiled, packed, register-tiled, parallelized}}
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++) c[i][j] += a[i][k] * b[j][k];
}

void single(long n, double *x) {
  for (long i = 0; i < n; i++) x[i] *= 3; // expected-remark {{loop parallelized}}
}

double ordered_sum(long n, double *x) {
  double sum = 0;
  for (long i = 0; i < n; i++) sum += x[i]; // expected-remark {{has no reduction that may be reordered}}
  return sum;
}

void tiny(void) {
#pragma nounroll
  for (int i = 0; i < 70; i++) // expected-remark {{it does too little work}}
#pragma nounroll
    for (int j = 0; j < 70; j++) a[i][j] += 1;
}
