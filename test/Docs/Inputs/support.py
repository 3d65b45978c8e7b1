"""Prints the table in docs/support.md. It compiles every directive for C that
`frond list` knows, with each of its clauses, and fails if one is neither
compiled nor refused as unsupported. Its argument is a folder to work in."""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

PRELUDE = """#include <omp.h>
int global, base(int *), variant(int *), appended(int *, omp_interop_t);
"""
LOCALS = "int x = 0, y = 0, a[4], *p = a; static int kept; omp_depend_t d; omp_interop_t o;"
LOOP = "for (int i = 0; i < 4; ++i)"
# What stands in the parentheses of a clause; or of `directive clause`.
ARGUMENTS = {
    "2": """align collapse device filter grainsize graph_id hint num_tasks num_teams
            num_threads priority safelen simdlen sizes thread_limit""",
    "n": "final holds if nocontext novariants",
    "x": "allocate copyprivate firstprivate from lastprivate linear private shared to",
    "a": "affinity has_device_addr map use_device_addr",
    "p": "aligned is_device_ptr nontemporal uniform use_device_ptr",
    "+: x": "in_reduction reduction task_reduction",
    "o": "interop use",
    "omp_default_mem_alloc": "allocator uses_allocators",
    "global": "enter link local",
    "barrier": "absent contains",
    "static": "dist_schedule schedule",
    "seq_cst": "atomic_default_mem_order fail",
    "y": "exclusive inclusive",
    "nothing: p": "adjust_args",
    "interop(target)": "append_args",
    "unroll": "apply",
    "execution": "at",
    "thread": "bind",
    "omp_step * omp_idx": "collector",
    "omp_out += omp_in": "combiner",
    "local": "copyin",
    "2, omp_fill": "counts",
    "shared": "default",
    "tofrom": "defaultmap",
    "in: x": "depend",
    "event": "detach",
    "any": "device_type",
    "source:": "doacross",
    "step(2), +: x": "induction",
    "omp_var += omp_step": "inductor",
    "omp_priv = 0": "initializer",
    "1, 2": "looprange",
    "construct = {dispatch}": "match",
    "all": "memscope",
    '"text"': "message",
    "concurrent": "order",
    "parallel": "otherwise",
    "2, 1": "permutation",
    "close": "proc_bind",
    "warning": "severity",
    "omp_team": "threadset",
    "device = {kind(host)}: parallel": "when",
}
SPECIAL = {
    "begin metadirective default": "parallel",
    "metadirective default": "parallel",
    "declare_mapper map": "s",
    "declare_simd linear": "p",
    "declare_target to": "global",
    "depobj init": "in(x): d",
    "depobj update": "in",
    "interop destroy": "o",
    "interop init": "targetsync: o",
    "ordered depend": "source",
}
# A directive's own argument, and the clauses that it needs unless the one under
# test is among those that follow them.
NEEDS = {
    "allocate": "(y)",
    "assume": "no_openmp | no_openmp",
    "assumes": "no_openmp | no_openmp",
    "begin assumes": "no_openmp | no_openmp",
    "begin declare_variant": "match(construct = {dispatch}) | match",
    "cancel": "parallel | for parallel sections taskgroup",
    "cancellation_point": "parallel | for parallel sections taskgroup",
    "declare_induction": "(own: int) inductor(omp_var += omp_step) | inductor",
    "declare_mapper": "(struct pair s) map(s) | map",
    "declare_reduction": "(own: int) combiner(omp_out += omp_in) | combiner",
    "declare_target": "enter(global) | enter link local to",
    "declare_variant": "(variant) match(construct = {dispatch}) | match",
    "depobj": "(d) destroy | depend destroy init update",
    "error": "at(execution) | at",
    "groupprivate": "(kept)",
    "interop": "use(o) | destroy init use",
    "loop": "bind(thread) | bind",
    "requires": "self_maps | self_maps",
    "scan": "inclusive(y) | exclusive inclusive init_complete",
    "split": "counts(2, omp_fill) | counts",
    "stripe": "sizes(2) | sizes",
    "target_data": "map(a) | map",
    "target_enter_data": "map(a) | map",
    "target_exit_data": "map(a) | map",
    "target_update": "to(a) | to",
    "threadprivate": "(kept)",
    "tile": "sizes(2) | sizes",
}
# Whole directives, where a clause needs more than that.
WHOLE = {
    "atomic fail": "atomic compare fail(seq_cst)",
    "atomic weak": "atomic compare weak",
    "critical hint": "critical(name) hint(2)",
    "declare_induction collector": "declare_induction(own: int) "
    "inductor(omp_var += omp_step) collector(omp_step * omp_idx)",
    "declare_variant append_args": "declare_variant(appended) "
    "match(construct = {dispatch}) append_args(interop(target))",
    "depobj init": "depobj init(in(x): d)",
    "taskgroup allocate": "taskgroup task_reduction(+: x) allocate(x)",
    "taskwait nowait": "taskwait depend(in: x) nowait",
    "taskwait replayable": "taskwait depend(in: x) replayable",
    "unroll apply": "unroll partial(2) apply(unroll)",
    "tile apply": "tile sizes(2) apply(intratile: unroll)",
    "stripe apply": "stripe sizes(2) apply(grid: unroll)",
    "split apply": "split counts(2, omp_fill) apply(split: unroll, unroll)",
    "interchange apply": "interchange apply(nothing, unroll)",
}
WHOLE["declare_induction"] = WHOLE["declare_induction collector"]
WHOLE["declare_induction inductor"] = WHOLE["declare_induction collector"]
# The code around a directive, which stands at @.
IN_LOOP = f"#pragma omp parallel for CLAUSE\n{LOOP} {{\n@\n}}"
CODE = {
    "atomic": "@\nx++;",
    "atomic capture": "@\ny = x++;",
    "atomic read": "@\ny = x;",
    "atomic write": "@\nx = 1;",
    "begin metadirective": "@\nx++;\n#pragma omp end metadirective",
    "dispatch": "@\nbase(p);",
    "distribute induction": f"#pragma omp teams\n@\n{LOOP} x += 2;",
    "fuse": f"@\n{{ {LOOP} x++; {LOOP} y++; }}",
    "nothing apply": f"@\n{LOOP} x++;",
    "ordered": IN_LOOP.replace("CLAUSE", "ordered").replace("@", "@\nx++;"),
    "ordered simd": f"#pragma omp simd\n{LOOP} {{\n@\nx++;\n}}",
    "section": "#pragma omp sections\n{\nx++;\n@\ny++;\n}",
    "sections": "@\n{ x++; }",
    "scan": IN_LOOP.replace("CLAUSE", "reduction(inscan, +: y)"),
    "task_iteration": f"#pragma omp taskloop\n{LOOP} {{\n@\nx++;\n}}",
}
for key in "compare", "fail", "weak":
    CODE[f"atomic {key}"] = "@\nif (x == 1) { x = 2; }"
for key in "depend", "doacross":
    CODE[f"ordered {key}"] = IN_LOOP.replace("CLAUSE", "ordered(1)")
CODE["scan init_complete"] = CODE["scan"].replace("@", "@\n#pragma omp scan exclusive(y)")
for key in "cancel", "cancellation_point":
    CODE[key] = "#pragma omp parallel\n{\n@\n}"
    CODE[f"{key} for"] = IN_LOOP.replace("CLAUSE", "")
    CODE[f"{key} sections"] = "#pragma omp sections\n{\n@\n}"
    CODE[f"{key} taskgroup"] = "#pragma omp task\n{\n@\n}"
AT_FILE_SCOPE = {
    "assumes": "@",
    "begin assumes": "@\n#pragma omp end assumes",
    "begin declare_target": "@\n#pragma omp end declare_target",
    "begin declare_variant": "@\n#pragma omp end declare_variant",
    "declare_simd": "@\nint NAME(int *p) { return *p; }",
    "declare_target": "@",
    "declare_variant": "@\nint NAME(int *p);",
    "requires": "@",
}


def ask(*words: str) -> Any:
    """What 6.0 has, and what it has dropped."""
    found = {}
    for version in "52", "60":
        command = ["frond", "list", *words, "--json", f"--openmp-version={version}"]
        answer = subprocess.run(command, capture_output=True, check=False).stdout
        for each in json.loads(answer or "{}").get(words[0], []):
            found[re.sub("(?<!^begin)(?<!^end) ", "_", each["name"])] = each
    return found


def directive_text(name: str, clause: str) -> str:
    key = f"{name} {clause}".strip()
    if key in WHOLE:
        return WHOLE[key]
    needed, _, instead = NEEDS.get(name, "").partition("|")
    if clause in instead.split():
        needed = needed[: needed.index(")") + 1] if needed.startswith("(") else ""
    arguments = [text for text, users in ARGUMENTS.items() if clause in users.split()]
    argument = SPECIAL.get(key, "".join(arguments))
    text = f"{name}{needed if needed.startswith('(') else ' ' + needed} {clause}"
    text += f"({argument})" if argument else ""
    return text + (" private(x)" if clause == "allocate" else "")


def program(name: str, clause: str, association: str, number: int) -> str:
    line = "#pragma omp " + directive_text(name, clause)
    if name in AT_FILE_SCOPE:
        return AT_FILE_SCOPE[name].replace("NAME", f"f{number}").replace("@", line)
    nest = f"@\n{LOOP} for (int j = 0; j < 4; ++j) y++;"
    code = CODE.get(f"{name} {clause}", CODE.get(name))
    code = code or (nest if association == "LoopNest" else "@\ny++;")
    return f"""void f{number}(int n) {{ {LOCALS} omp_event_handle_t event;
static _Thread_local int local; struct pair {{ int a; }};
{code.replace('@', line)}\n}}"""


def compile_all(programs: list[str], *options: str) -> dict[int, str]:
    """The first error of each program that has one."""
    source = Path(sys.argv[1]) / "support.c"
    source.write_text(
        PRELUDE
        + "".join(
            f'#line 1 "case{number}"\n{text}\nint after{number};\nint apart{number};\n'
            for number, text in enumerate(programs)
        )
    )
    command = ["frond-cc", "-w", "-ferror-limit=0", *options, str(source)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    found = re.findall(r"^case(\d+):\S* error: (.*)", result.stderr, re.MULTILINE)
    if result.returncode != 0 and (not found or "PLEASE submit" in result.stderr):
        sys.exit(result.stderr)
    return {int(number): message for number, message in reversed(found)}


def main() -> None:
    cases = [
        (name, clause, directive["association"])
        for name, directive in sorted(ask("directives").items())
        if directive["kind"] == "leaf"
        and "C" in directive["languages"]
        and not name.startswith("end ")
        for clause in ["", *sorted(set(ask("clauses", name)) - {"do"})]
    ]
    programs = [program(*case, number) for number, case in enumerate(cases)]
    errors = compile_all(programs, "-fsyntax-only")
    rest = ["" if number in errors else text for number, text in enumerate(programs)]
    errors |= compile_all(rest, "-fverify-intermediate-code", "-c", "-o", "/dev/null")

    faults = []
    rows: dict[str, tuple[list[str], list[str]]] = {}
    for number, (name, clause, _) in enumerate(cases):
        message = errors.get(number)
        spellings = "|".join(re.sub("[ _]", "[ _]", word) for word in (name, clause) if word)
        if message and not re.search(f"'({spellings})'.* not supported", message):
            faults.append(f"{programs[number]}\n{message}\n")
        rows.setdefault(name, ([], []))[bool(message)].append(clause)
    if faults:
        sys.exit("\n".join(faults))

    def cell(clauses: list[str]) -> str:
        return " ".join(f"`{clause}`" for clause in clauses if clause)

    print("| Directive | Compiled with | Refused |\n|---|---|---|")
    for name, (compiled, refused) in rows.items():
        if compiled:
            print(f"| `{name}` | {cell(compiled) or 'No clause'} | {cell(refused)} |")
        else:
            print(f"| `{name}` | | **The directive** |")


main()
