// RUN: %{diagnoses} %s
// An operand that would be emitted twice, or would lose its wrap, is refused.
int f(void);
void g(long n) {
  int m[4][4];
  // expected-error@+1 {{needs a length, since such a start is not supported}}
#pragma omp parallel for reduction(+ : m[1][({ int k = f(); k; }):])
  for (int i = 0; i < 4; ++i)
    m[1][3]++;
#pragma omp for collapse(2)
  for (int i = 0; i < 4; ++i)
    // expected-error@+1 {{a bound may use one outer variable}}
    for (int j = 0; j < (i + 1) * ({ int k = f(); k; }); ++j)
      f();
#pragma omp for collapse(2)
  for (unsigned i = 0; i < 4; ++i)
    // expected-error@+1 {{not supported where the start of 'j' may wrap}}
    for (unsigned j = i - 1; j < i + n; ++j)
      f();
}
