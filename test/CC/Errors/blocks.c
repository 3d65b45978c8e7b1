// RUN: %{diagnoses} -fblocks %s
void f(int x) {
#pragma omp critical
  ^{ return x; }();
#pragma omp parallel private(x)
  ^{ return x; }(); // expected-error {{a block literal that uses 'x' is not supported}}
}
