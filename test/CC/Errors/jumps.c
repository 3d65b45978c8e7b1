// RUN: %{diagnoses} -Xclang -verify-ignore-unexpected=note -std=gnu2y %s
int leave(int n) {
  while (n) {
#pragma omp parallel
    {
      if (n == 1)
        return 1; // expected-error {{'return' cannot leave the body of 'parallel'}}
      if (n == 2)
        break; // expected-error {{'break' cannot leave}}
      if (n == 3)
        continue; // expected-error {{'continue' cannot leave}}
      goto out; // expected-error {{'goto' cannot leave}}
    }
  }
#pragma omp for
  for (int i = 0; i < n; i++) {
    if (i == 1)
      continue;
#pragma omp critical
    continue; // expected-error {{'continue' cannot leave the body of 'critical'}}
    break; // expected-error {{'break' cannot leave the body of 'for'}}
  }
out:
  return 0;
}

void enter(int n) {
  goto in; // expected-error {{'goto' cannot enter the body of 'single'}}
  switch (n) {
  case 0:
#pragma omp single
  {
  in:
  case 1:; // expected-error {{'switch' cannot enter}}
  }
  }
#pragma omp sections
  {
    goto next; // expected-error {{'goto' cannot leave the body of 'section'}}
#pragma omp section
  next:;
  }
}

void computed(int n) {
  void *outside = &&out;
#pragma omp critical
  goto *outside; // expected-error {{'goto' cannot leave the body of 'critical'}}
#pragma omp critical
  {
    goto *(n ? &&in : &&out); // expected-error {{'goto' cannot leave}}
  in:
    asm goto("" : : : : out); // expected-error {{'goto' cannot leave}}
  }
out:
}

void named(int n) {
around:
  while (n) {
#pragma omp critical
    for (;;)
      break around; // expected-error {{'break' cannot leave the body of 'critical'}}
  }
#pragma omp for collapse(2)
rows:
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      continue rows; // expected-error {{'continue' cannot leave a loop that a directive covers}}
#pragma omp for
again:
  for (int i = 0; i < n; i++)
    goto again; // expected-error {{'goto' cannot leave a loop}}
}
