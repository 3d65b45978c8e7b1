"""Inputs that each grow in one way. `n` is how many there are of what is named."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass
class Shape:
    kind: str  # Which features take it; see run.py.
    name: str
    large: int  # Small is a hundredth of that.
    write: Callable[[int], str]
    status: int = 0  # What a check of it exits with.


def each(n: int, text: str, between: str = "\n") -> str:
    """`n` copies, with their numbers in place of each @."""
    return between.join(text.replace("@", str(i)) for i in range(n))


def names(n: int, prefix: str = "v") -> str:
    return each(n, prefix + "@", ",")


def function(body: str, variables: int = 0) -> str:
    """In the body, # stands for `#pragma omp `."""
    head = "void use(int); void f(int n, double *a) { double s = 0; int x = 0;"
    lines = [head, each(variables, "int v@ = n;"), body.replace("#", "#pragma omp "), "}\n"]
    return "\n".join(lines)


def team(body: str) -> str:
    return function(f"#parallel\n{{\n{body}\n}}")


def clause_on_all(n: int, directive: str) -> str:
    body = each(n, "v@ += i;")
    return function(f"#{directive}{names(n)})\nfor (int i = 0; i < n; ++i) {{\n{body}\n}}", n)


def language(directives: int, clauses: int) -> str:
    allowed = each(clauses, "VersionedClause<C@>", ",")
    return f"""include "DirectiveBase.td"
def L : DirectiveLanguage {{ let name = "L"; let versions = [10]; }}
def NoClause : Clause<[Spelling<"unknown">]> {{ let isDefault = true; }}
{each(clauses, 'def C@ : Clause<[Spelling<"c@">]>;')}
let category = CA_Executable, association = AS_Block, allowedClauses = [{allowed}] in {{
def None : Directive<[Spelling<"unknown">]> {{ let isDefault = true; }}
{each(directives, 'def D@ : Directive<[Spelling<"d@">]>;')}
}}"""


LOOP = "for (int i = 0; i < n; ++i)"
WIDE = "target teams distribute parallel for simd"
KERNEL = f"void f@(int n, double *a) {{\n#pragma omp parallel for\n{LOOP} a[i] += @;\n}}"
NEST = f"{LOOP} for (int j = 0; j < n; ++j) a[i * n + j] += @;"
DO = "!$omp parallel do private(t@)\n      do i = 1, n\n      t@ = i\n      end do"

SHAPES = [
    Shape("names", "names", 10**6, lambda n: each(n // 2, f"{WIDE}\nparallel masked") + "\n"),
    Shape("kernels", "names", 10**5, lambda n: each(n, "9% __omp_offloading_10_2f__Z1fi_l@")),
    Shape("td", "directives", 2000, lambda n: language(n, 10)),
    Shape("td", "clauses", 2000, lambda n: language(10, n)),
    Shape(
        "directive",
        "directives",
        10**5,
        lambda n: each(n, "parallel for private(t@) reduction(+: s) if(n > @)"),
    ),
    Shape(
        "directive",
        "items",
        10**4,
        lambda n: f"target parallel for simd firstprivate({names(n)}) lastprivate({names(n)})",
    ),
    Shape(
        "directive",
        "clauses",
        10**4,
        lambda n: f"{WIDE} " + each(n, "reduction(+: r@) map(to: m@[0:n])", " "),
    ),
    Shape(
        "directive",
        "allocations",
        10**4,
        lambda n: f"{WIDE} " + each(n, "private(p@) allocate(p@)", " "),
    ),
    Shape(
        "directive",
        "members",
        10**4,
        lambda n: "target parallel " + each(n, "map(s.m@) reduction(+: a[@])", " "),
    ),
    Shape(
        "directive", "dependences", 10**4, lambda n: "task " + each(n, "depend(in: a[@])", " ")
    ),
    Shape(
        "directive",
        "variants",
        10**4,
        lambda n: "metadirective " + each(n, "when(user={condition(@)}: simd)", " "),
    ),
    Shape(
        "directive", "sizes", 10**4, lambda n: f"interchange permutation({each(n, '1+@', ',')})"
    ),
    Shape("c", "functions", 10**4, lambda n: each(n, KERNEL)),
    Shape("c", "constructs", 10**4, lambda n: team(each(n, f"#for\n{LOOP} use(@);"))),
    Shape("c", "errors", 10**4, lambda n: team(each(n, "#for nowiat\nuse(@);")), status=1),
    Shape(
        "c",
        "macros",
        10**4,
        lambda n: each(n, "#define M@ if(1)\n" + KERNEL.replace("for\n", "for M@\n")),
    ),
    Shape(
        "c",
        "conditionals",
        10**4,
        lambda n: each(n, f"#ifdef A@\n{KERNEL}\n#else\nint v@;\n#endif"),
    ),
    Shape(
        "c",
        "else-ifs",
        10**4,
        lambda n: team(each(n, "if (n == @)\n#critical\nuse(@);\nelse") + ";"),
    ),
    Shape(
        "c",
        "pragmas in a line",
        10**4,
        lambda n: function(each(n, '_Pragma("omp barier");', " ")),
        status=1,
    ),
    Shape(
        "c",
        "scanned variables",
        10**4,
        lambda n: function(
            f"#simd reduction(inscan, +: {names(n)})\n{LOOP} {{\n;\n#scan inclusive({names(n)})\n;}}"
        ),
    ),
    Shape("tree", "files", 1000, lambda n: each(n, each(3, KERNEL), "\f")),
    Shape("f90", "constructs", 10**4, lambda n: f"      program p\n{each(n, DO)}\n      end"),
    Shape(
        "f90",
        "continuations",
        10**4,
        lambda n: f"!$omp parallel &\n{each(n, '!$omp shared(v@) &')}\n!$omp if(a)\n!$omp end parallel",
    ),
    Shape("f", "constructs", 10**4, lambda n: f"      program p\n{each(n, DO)}\n      end"),
    Shape("builder", "regions", 2000, lambda n: each(n, "parallel firstprivate(x)|x,y")),
    Shape("builder", "variables", 2000, lambda n: f"parallel firstprivate({names(n)})|{names(n)}"),
    Shape("program", "functions", 300, lambda n: each(n, KERNEL)),
    Shape("program", "teams", 300, lambda n: function(each(n, "#parallel\nuse(n + @);"))),
    Shape("program", "locals", 300, lambda n: function(each(n, "#parallel\nuse(v@);"), n)),
    Shape(
        "program", "loops", 300, lambda n: team(each(n, f"#for reduction(+: s)\n{LOOP} s += @;"))
    ),
    Shape("program", "atomics", 300, lambda n: team(each(n, "#atomic\nx += @;"))),
    Shape("program", "criticals", 300, lambda n: team(each(n, "#critical(c@)\nuse(@);"))),
    Shape(
        "program",
        "sections",
        300,
        lambda n: team("#sections\n{\n" + each(n, "#section\nuse(@);") + "\n}"),
    ),
    Shape("program", "tasks", 300, lambda n: team(each(n, "#task depend(inout: a[@])\nuse(n);"))),
    Shape(
        "program", "cancels", 300, lambda n: team(each(n, "#cancel parallel if(n == @)\n#barrier"))
    ),
    Shape("program", "branches", 1000, lambda n: team(each(n, "if (n == @) use(x);"))),
    Shape("program", "shared variables", 1000, lambda n: clause_on_all(n, "parallel for shared(")),
    Shape(
        "program",
        "private variables",
        1000,
        lambda n: clause_on_all(n, "parallel for lastprivate("),
    ),
    Shape("program", "reductions", 300, lambda n: clause_on_all(n, "parallel for reduction(+: ")),
    Shape("program", "task variables", 300, lambda n: clause_on_all(n, "taskloop firstprivate(")),
    Shape("program", "mapped variables", 300, lambda n: clause_on_all(n, f"{WIDE} map(")),
    Shape("serial", "functions", 10, lambda n: each(n, f"void f@(int n, double *a) {{ {NEST} }}")),
    Shape("serial", "nests", 10, lambda n: function(each(n, NEST + " use(@);"))),
]
