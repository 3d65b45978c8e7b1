// RUN: %{diagnoses} -Xclang -verify-ignore-unexpected=note %s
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
