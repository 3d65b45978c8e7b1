// Forces between all pairs of an array of structures, in three sums.
#include "Timer.h"

struct body {
  float x, y, z, mass;
};

__attribute__((noinline)) void attract(int n, const struct body *bodies, struct body *forces) {
  for (int i = 0; i < n; i++) {
    float x = 0, y = 0, z = 0;
    for (int j = 0; j < n; j++) {
      float dx = bodies[j].x - bodies[i].x, dy = bodies[j].y - bodies[i].y,
            dz = bodies[j].z - bodies[i].z;
      float pull = bodies[j].mass / (dx * dx + dy * dy + dz * dz + 0.01f);
      x += dx * pull, y += dy * pull, z += dz * pull;
    }
    forces[i].x = x, forces[i].y = y, forces[i].z = z;
  }
}

int main(void) {
  static volatile int n = 15000;
  float *bodies = INPUT(float, 4 * n), *forces = INPUT(float, 4 * n);
  double start = now();
  attract(n, (void *)bodies, (void *)forces);
  report(start, forces, 4 * n * sizeof(float));
}
