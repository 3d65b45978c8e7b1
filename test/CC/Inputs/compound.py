"""Reads `frond list directives --json`, and writes a C program that runs each
compound name beside its leaves as nested constructs."""

import json
import sys

LOOPS = {"distribute", "for", "loop", "simd", "taskloop"}
STAND_ALONE = {"target_enter_data", "target_exit_data", "target_update"}
CLAUSES = {
    "parallel": "num_threads(2)",
    "teams": "num_teams(2) thread_limit(2)",
    "for": "schedule(dynamic, 2)",
    "distribute": "dist_schedule(static, 3)",
    "taskloop": "grainsize(2)",
    "simd": "simdlen(2)",
    "target_data": "map(visits)",
    "target_enter_data": "map(to: visits)",
    "target_exit_data": "map(from: visits)",
    "target_update": "to(visits)",
}


def pragma(leaves: list[str]) -> str:
    clauses = dict.fromkeys(CLAUSES.get(leaf, "") for leaf in leaves)
    return f"#pragma omp {' '.join(leaves)} {' '.join(clauses)}"


def body(leaves: list[str]) -> str:
    if leaves[-1] in STAND_ALONE:
        return ""
    if leaves[-1] in LOOPS:
        return "for (int i = 0; i < N; ++i) visit(i);"
    if leaves[-1] == "sections":
        return "{\nvisit(0);\n#pragma omp section\nvisit(1);\n}"
    return "visit(0);"


def nested(leaves: list[str]) -> str:
    """From the first loop on, the leaves are one composite construct."""
    if len(leaves) == 1 or leaves[0] in LOOPS:
        return f"{pragma(leaves)}\n{body(leaves)}"
    inner = nested(leaves[1:])
    return f"{pragma(leaves[:1])}\n{{\n{inner}\n}}"


print("""#include "check.h"
#include <string.h>
enum { N = 7 };
static int visits[N];
static void visit(int i) { __atomic_fetch_add(&visits[i], 1, __ATOMIC_RELAXED); }
static void run(void (*code)(void), int *result) {
  memset(visits, 0, sizeof visits);
#pragma omp taskgroup
  code();
  memcpy(result, visits, sizeof visits);
}""")
rows: list[str] = []
for directive in json.load(sys.stdin)["directives"]:
    leaves = [leaf.replace(" ", "_") for leaf in directive["leaves"]]
    if len(leaves) == 1 or "C" not in directive["languages"]:
        continue
    name = "_".join(leaves) + str(len(rows))
    print(f"static void {name}(void) {{\n{pragma(leaves)}\n{body(leaves)}\n}}")
    print(f"static void {name}_nested(void) {{\n{nested(leaves)}\n}}")
    rows.append(f'{{"{name}", {name}, {name}_nested, {int(bool(body(leaves)))}}}')
print("static const struct { const char *name; void (*whole)(void), (*nested)(void);")
print("  int has_body; } rows[] = {", ",\n".join(rows), "};")
print("""int main(void) {
  size_t count = sizeof rows / sizeof *rows;
  omp_set_max_active_levels(4);
  for (size_t i = 0; i < count; ++i) {
    int got[N], wanted[N];
    fprintf(stderr, "%s\\n", rows[i].name);
    run(rows[i].whole, got);
    run(rows[i].nested, wanted);
    CHECK(memcmp(got, wanted, sizeof got) == 0);
    CHECK((got[0] != 0) == rows[i].has_body);
  }
  printf("%zu names\\n", count);
}""")
