int elsewhere[2] = {0, 3};
#pragma omp threadprivate(elsewhere)

int read_elsewhere(void) { return elsewhere[1]; }
