"""Writes a C program that runs each compound name beside its leaves as nested
constructs. The tables, through `frond list`, say which leaf takes which clause;
how the clauses are shared out is written here anew, from OpenMP 6.0, 19.2."""

import functools
import json
import subprocess
from typing import Any

LOOPS = {"distribute", "for", "loop", "simd", "taskloop"}
TEAMS = {"parallel", "teams"}
STAND_ALONE = {"target_enter_data", "target_exit_data", "target_update"}
# Under these, one member of a team runs each part of the work.
DIVIDING = {"distribute", "for", "loop", "masked", "sections", "single"}
OWN_CLAUSES = {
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
# Each common clause, with its argument and what the body then does.
COMMON = {
    "private": ("own", "SET(own, 1);"),
    "firstprivate": ("first", "CHECK(first[0] == 5); SET(first[1], 1);"),
    "lastprivate": ("last", "SET(last, at);"),
    "reduction": ("+: sum", "ADD(sum, at + 1);"),
    "shared": ("total", "ADD(total[0], 1);"),
    "if": ("condition", ""),
    "collapse": ("2", ""),
}


def ask(*words: str) -> Any:
    return json.loads(subprocess.check_output(["frond", "list", *words, "--json"]))


@functools.cache
def accepted(leaf: str) -> set[str]:
    return {clause["name"] for clause in ask("clauses", leaf)["clauses"]}


def receivers(clause: str, leaves: list[str]) -> list[str]:
    takers = [leaf for leaf in leaves if clause in accepted(leaf)]
    yields: dict[str, set[str]] = {}
    if clause == "private":
        return takers[-1:]
    if clause == "firstprivate":
        yields = {
            "parallel": {"for", "sections", "single", "taskloop"},
            "teams": {"distribute"},
        }
    if clause == "reduction":
        yields = {"parallel": {"for", "loop", "sections", "taskloop"}, "teams": {"loop"}}
    return [
        leaf
        for leaf in takers
        if not yields.get(leaf, set()) & set(leaves[leaves.index(leaf) :])
    ]


def clauses_for(leaves: list[str]) -> list[str]:
    """Those that some leaf takes, but for a reduction that would be a race."""
    reducing = receivers("reduction", leaves)
    is_racy = any(
        leaf in TEAMS and leaf not in reducing and inner not in DIVIDING
        for leaf, inner in zip(leaves, leaves[1:])
    )
    return [
        clause
        for clause in COMMON
        if receivers(clause, leaves) and not (clause == "reduction" and is_racy)
    ]


def pragma(part: list[str], leaves: list[str]) -> str:
    """The directive for a run of the leaves, with its share of the clauses."""
    written = list(dict.fromkeys(OWN_CLAUSES.get(leaf, "") for leaf in part))
    for clause in clauses_for(leaves):
        argument = COMMON[clause][0]
        places = [leaves.index(leaf) for leaf in receivers(clause, leaves)]
        variable = argument.split()[-1]
        if any(leaves[place] in part for place in places):
            written.append(f"{clause}({argument})")
        elif leaves.index(part[0]) < places[-1] and clause.endswith(
            ("firstprivate", "lastprivate", "reduction")
        ):
            if part[0] in TEAMS:
                written.append(f"shared({variable})")
            elif part[0] == "target":
                written.append(f"map(tofrom: {variable})")
    return f"#pragma omp {' '.join(part + written)}"


def body(leaves: list[str]) -> str:
    work = " ".join(COMMON[clause][1] for clause in clauses_for(leaves))

    def visit(at: str) -> str:
        return f"{{ int at = {at}; ADD(visits[at], 1); {work} }}"

    if leaves[-1] in STAND_ALONE:
        return ""
    if leaves[-1] in LOOPS:
        return "for (int i = 0; i < 3; ++i) for (int j = 0; j < 3; ++j) " + visit(
            "3 * i + j"
        )
    if leaves[-1] == "sections":
        return f"{{\n{visit('0')}\n#pragma omp section\n{visit('1')}\n}}"
    return visit("0")


def nested(rest: list[str], leaves: list[str]) -> str:
    """From the first loop on, the leaves are one composite construct."""
    if len(rest) == 1 or rest[0] in LOOPS:
        return f"{pragma(rest, leaves)}\n{body(leaves)}"
    return f"{pragma(rest[:1], leaves)}\n{{\n{nested(rest[1:], leaves)}\n}}"


print("""#include "check.h"
#include <string.h>
#define ADD(x, n) __atomic_fetch_add(&x, n, __ATOMIC_RELAXED)
#define SET(x, n) __atomic_store_n(&x, n, __ATOMIC_RELAXED)
static int visits[9], own, first[2] = {5}, last, sum, total[1], condition;
struct result { int visits[9], last, sum, total; };
static struct result run(void (*code)(void)) {
  memset(visits, 0, sizeof visits);
  last = sum = total[0] = 100;
#pragma omp taskgroup
  code();
  CHECK(own == 0 && first[1] == 0);
  struct result result = {{0}, last, sum, total[0]};
  memcpy(result.visits, visits, sizeof visits);
  return result;
}""")
rows: list[str] = []
for directive in ask("directives")["directives"]:
    names = [leaf.replace(" ", "_") for leaf in directive["leaves"]]
    if len(names) == 1 or "C" not in directive["languages"]:
        continue
    name = "_".join(names) + str(len(rows))
    print(f"static void {name}(void) {{\n{pragma(names, names)}\n{body(names)}\n}}")
    print(f"static void {name}_nested(void) {{\n{nested(names, names)}\n}}")
    rows.append(f'{{"{name}", {name}, {name}_nested, {int(bool(body(names)))}}}')
print("static const struct { const char *name; void (*whole)(void), (*nested)(void);")
print("  int has_body; } rows[] = {", ",\n".join(rows), "};")
print("""int main(void) {
  size_t count = sizeof rows / sizeof *rows, lasts = 0, sums = 0, totals = 0;
  omp_set_max_active_levels(4);
  for (size_t i = 0; i < count; ++i)
    for (condition = 0; condition < 2; ++condition) {
      fprintf(stderr, "%s if(%d)\\n", rows[i].name, condition);
      struct result got = run(rows[i].whole), wanted = run(rows[i].nested);
      CHECK(memcmp(got.visits, wanted.visits, sizeof got.visits) == 0);
      CHECK(got.last == wanted.last);
      CHECK(got.sum == wanted.sum);
      CHECK(got.total == wanted.total);
      CHECK((got.visits[0] != 0) == rows[i].has_body);
      lasts += condition && got.last != 100;
      sums += condition && got.sum != 100;
      totals += condition && got.total != 100;
    }
  printf("%zu names, with %zu last values, %zu sums and %zu shared totals\\n",
         count, lasts, sums, totals);
}""")
