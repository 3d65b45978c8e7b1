/* One producer walks a list, and makes a short task for each node. */
#define SIZE 100000
#include "shape.h"

struct node { struct node *next; int rounds; uint32_t value; };
static struct node *nodes;

static void prepare(int size) {
  NEW(nodes, size);
  for (int i = 0; i < size; i++)
    nodes[i] = (struct node){i + 1 < size ? nodes + i + 1 : 0, mix(i) % 32, i};
}

static uint64_t run(int size) {
#pragma omp parallel
#pragma omp single
  for (struct node *p = nodes; p; p = p->next) {
#pragma omp task
    for (int k = 0; k < p->rounds; k++) p->value = mix(p->value);
  }
  return (uint64_t)nodes[size / 2].value + nodes[size - 1].value;
}
