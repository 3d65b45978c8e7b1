// RUN: %{runs} %s
/* Checks a variable that is both firstprivate and lastprivate on parallel for: every thread starts from the old value and the original gets the new one. */
#include <stdio.h>
enum { N = 14, ROUNDS = 150 };

int main(void) {
  for (int round = 0; round < ROUNDS; round++) {
    int box[3] = {round, round + 1, round + 2}, seen[N];
#pragma omp parallel for schedule(static) firstprivate(box) lastprivate(box)
    for (int k = 0; k < N; k++) {
      seen[k] = box[1];
      if (k == N - 1) box[1] = -box[0] - box[2];
    }
    for (int k = 0; k < N; k++)
      if (seen[k] != round + 1) {
        printf("round %d iteration %d: saw %d want %d\n", round, k, seen[k], round + 1);
        return 1;
      }
    if (box[0] != round || box[1] != -2 * round - 2 || box[2] != round + 2) {
      printf("round %d: got %d,%d,%d want %d,%d,%d\n", round, box[0], box[1], box[2], round, -2 * round - 2, round + 2);
      return 1;
    }
  }
  puts("ok");
  return 0;
}
