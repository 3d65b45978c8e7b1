// Shortest paths, with the size and the table in global variables.
#include "Timer.h"

int nodes, *cost;

__attribute__((noinline)) void shorten(void) {
  for (int via = 0; via < nodes; via++)
    for (int from = 0; from < nodes; from++)
      for (int to = 0; to < nodes; to++)
        if (cost[from * nodes + via] + cost[via * nodes + to] < cost[from * nodes + to])
          cost[from * nodes + to] = cost[from * nodes + via] + cost[via * nodes + to];
}

int main(void) {
  nodes = 800;
  cost = INPUT(int, nodes * nodes);
  double start = now();
  shorten();
  report(start, cost, nodes * nodes * sizeof(int));
}
