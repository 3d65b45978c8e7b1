// RUN: %{runs} %s
/* Checks linear integers and pointers under a dynamic schedule: the value in each iteration and the value after the loop. */
#include <stdio.h>
enum { N = 90, ROUNDS = 150 };
static int cells[2 * N + 1];

int main(void) {
  for (int round = 0; round < ROUNDS; round++) {
    int ticket = round, stride = -3 - round % 4;
    int *cursor = cells;
#pragma omp parallel for schedule(dynamic, 7) linear(ticket : stride) linear(cursor : 2)
    for (int k = 10; k < 10 + 5 * N; k += 5) {
      *cursor = ticket;
      cursor += 2;
      ticket += stride;
    }
    int want = round;
    for (int k = 0; k < N; k++, want += stride)
      if (cells[2 * k] != want) {
        printf("round %d iteration %d: got %d want %d\n", round, k, cells[2 * k], want);
        return 1;
      }
    if (ticket != want || cursor != cells + 2 * N) {
      printf("round %d after loop: got %d want %d, pointer %s\n", round, ticket, want,
             cursor == cells + 2 * N ? "right" : "wrong");
      return 1;
    }
  }
  puts("ok");
  return 0;
}
