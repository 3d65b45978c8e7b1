// Labels as values, local labels, asm goto, case ranges, cleanups and alloca.
#include <alloca.h>
#include <stdio.h>
#include <string.h>

static int trail;
static void leave(int *mark) { trail = (trail * 7 + *mark) % 10007; }

static int interpret(int start) {
  int value = start;
  {
    static const void *const steps[] = {&&add, &&twice, &&stop};
    static const char program[] = {0, 1, 0, 1, 1, 2};
    int at = 0;
    goto *steps[program[at++]];
  add:
    value += 3;
    goto *steps[program[at++]];
  twice:
    value *= 2;
    goto *steps[program[at++]];
  stop:
  }
  for (int i = 0; i < 6; i++) {
    goto *(i & 1 ? &&odd : &&even);
  odd:
    value += 10;
  even:
    value++;
  }
  {
    void *const next = value % 3 ? &&some : &&none;
    goto *next;
  some:
    value ^= 5;
  none:
  }
  goto *(value > 50 ? &&large : &&small);
small:
  value = -value;
large:
  return value;
}

#define FIND(array, wanted)                                                    \
  ({                                                                           \
    __label__ found;                                                           \
    int at = 0;                                                                \
    {                                                                          \
      for (; at < 5; at++)                                                     \
        if ((array)[at] == (wanted))                                           \
          goto found;                                                          \
      at = -1;                                                                 \
    found:;                                                                    \
    }                                                                          \
    at;                                                                        \
  })

static int local_labels(void) {
  int cells[5] = {4, 9, 2, 7, 5}, sum = 0;
  for (int i = 0; i < 10; i++) {
    sum += FIND(cells, i) * 3 + FIND(cells, 9 - i);
    {
      asm goto("" : : "r"(i) : : skipped);
      sum++;
    skipped:
      sum += 2;
    }
  }
  return sum;
}

static int ranges(void) {
  int sum = 0, i;
  const int last = 11;
  for (i = 0; i < 14; i++) {
    switch (i) {
    case 0 ... 3:
      sum += 1;
      [[fallthrough]];
    case 4 ... 6:
      sum += 10;
      break;
    case last:
      continue;
    default:
      sum *= 2;
    }
    sum += i;
  }
  return sum + i;
}

static int cleanups(int n) {
  int outer __attribute__((cleanup(leave))) = 1;
  for (int i = 0; i < n; i++) {
    int each __attribute__((cleanup(leave))) = i;
    {
      {
        int inner __attribute__((cleanup(leave))) = i + 20;
        char row[i + 1];
        row[i] = 1;
        if (i % 3 == row[i])
          goto past;
        outer++;
      }
      outer += 2;
    past:
      outer ^= 1;
    }
    if (i % 2)
      continue;
    each += 100;
  }
  return outer;
}

static int on_stack(int size) {
  int guard __attribute__((cleanup(leave))) = size;
  char *first = nullptr, *second = nullptr;
  {
    {
      int unused = size;
      if (unused == 0)
        goto done;
    }
    first = memset(alloca(size), 'a', size);
  done:
  }
  second = memset(__builtin_alloca_with_align(size, 256), 'b', size);
  printf("%d\n", size);
  return first[size - 1] + second[0];
}

int main(void) {
  printf("%d %d\n", interpret(1), interpret(-40));
  printf("%d\n", local_labels());
  printf("%d\n", ranges());
  printf("%d\n", cleanups(7));
  printf("%d\n", on_stack(200));
  printf("%d\n", trail);
}
