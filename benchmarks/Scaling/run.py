#!/usr/bin/env python3
"""Times each feature through each interface; see scripts/bench-scaling."""

import argparse
import os
import re
import resource
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from shapes import SHAPES, Shape

# For each kind of input: its file, and the interfaces with their commands. The
# file is standard input too. "marked.ll" is what frond-cc makes of a program.
OPT = 'opt-22 -load-pass-plugin="$BUILD"/lib/FrondPasses.so -disable-output'
CHECKS = {
    "C++": "frond-drive-cxx source $INPUT",
    "C API": "frond-drive-c source $INPUT",
    "frond check": "frond check $INPUT",
    "frond check, JSON": "frond check --json $INPUT",
    "frond check, SARIF": "frond check --format=sarif $INPUT",
    "frond report": "frond report $INPUT && exit $STATUS",
}
FEATURES = {
    "names": (
        "Query",
        "txt",
        {
            "C++": "frond-drive-tables",
            "header-only": "frond-drive-headers",
            "C API": "frond-drive-c tables",
        },
    ),
    "kernels": ("Demangle", "txt", {"frond demangle": "frond demangle"}),
    "td": (
        "Generate",
        "td",
        {
            f"frond-tblgen, {what}": f'frond-tblgen --gen-directive-{what} -I "$TD"'
            for what in ("decl", "impl", "doc")
        },
    ),
    "directive": (
        "Split",
        "txt",
        {
            "C++": "frond-drive-cxx directives",
            "C API": "frond-drive-c directives",
            "frond explain": "frond explain @first-line",
        },
    ),
    "c": ("Check C", "c", CHECKS),
    "tree": (
        "Check C",
        "txt",
        {f"frond {how}": f"frond {how} tree" for how in ("check", "report")},
    ),
    "f90": ("Check free form", "f90", CHECKS),
    "f": ("Check fixed form", "f", CHECKS),
    "builder": ("Build IR", "txt", {"C++": "frond-drive-cxx build"}),
    "program": (
        "Compile",
        "c",
        {
            "C++": "frond-drive-cxx lower <marked.ll",
            "C API": "frond-drive-c lower <marked.ll",
            "FrondPasses.so": f"{OPT} -passes=frond-lower marked.ll",
            "FrondClang.so": "frond-cc -fsyntax-only $INPUT",
            "frond-cc": "frond-cc -c $INPUT",
            "frond-cc -g": "frond-cc -g -c $INPUT",
            "(Clang's OpenMP)": "clang-22 -fopenmp -c $INPUT",
        },
    ),
    "serial": (
        "Parallelise",
        "c",
        {
            "frond-cc": "frond-cc -O2 -fauto-parallel -c $INPUT",
            "(Clang, serial)": "clang-22 -O2 -c $INPUT",
        },
    ),
}


@dataclass
class Cost:
    seconds: float  # Of the processor, so that other work disturbs it little.
    megabytes: float


def processor_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(command: str, status: int, limit: int, runs: int) -> Cost | None:
    """The best of a few runs, or None past the limit."""
    times: list[float] = []
    while len(times) < runs and sum(times) < 1:
        start = processor_time()
        with open(os.environ["INPUT"], "rb") as source:
            run = subprocess.run(
                ["time", "-q", "-f%M", "-opeak", "timeout", str(limit), "sh", "-c", command],
                stdin=source,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
            )
        if run.returncode == 124:
            return None
        if run.returncode != status:
            sys.exit(f"'{command}' exits with {run.returncode}\n{run.stderr[:2000]!r}")
        times.append(processor_time() - start)
    return Cost(min(times), int(Path("peak").read_text()) / 1024)


def prepare(shape: Shape, size: int) -> None:
    name = "input." + FEATURES[shape.kind][1]
    text = shape.write(size).rstrip() + "\n"
    Path(name).write_text(text)
    os.environ.update(INPUT=name, STATUS=str(shape.status))
    if shape.kind == "directive":
        Path("first-line").write_text('"' + text.partition("\n")[0] + '"')
    if shape.kind == "tree":
        Path("tree").mkdir(exist_ok=True)
        for number, page in enumerate(text.split("\f")):
            Path(f"tree/{number}.c").write_text(page)
    if shape.kind == "program":
        subprocess.run(["frond-cc", "--emit-markers", name, "-o", "marked.ll"], check=True)


def tabulate(shape: Shape, wanted: str, sizes: list[int], limit: int) -> None:
    feature, _, commands = FEATURES[shape.kind]
    head = f"{feature}: {shape.large:,} {shape.name}"
    rows: dict[str, list[Cost | None]] = {
        interface: [] for interface in commands if re.search(wanted, f"{head} | {interface} |")
    }
    runs = 3 if len(sizes) > 1 else 1
    for size in sizes if rows else []:
        prepare(shape, size)
        for interface, costs in rows.items():
            command = commands[interface]
            costs.append(measure(command, shape.status, limit, runs) if all(costs) else None)
    for interface, costs in rows.items():
        cells = [f"{cost.seconds * 1000:,.0f}" if cost else f"over {limit} s" for cost in costs]
        match costs:
            case [_, Cost() as large, Cost() as larger]:
                cells += [f"{larger.seconds / large.seconds:.1f}x", f"{larger.megabytes:,.0f}"]
        print("|", " | ".join([head, interface, *cells]), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="only the rows that match it")
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--limit", type=int, default=60, help="the seconds that a run may take")
    parser.add_argument("--smoke", action="store_true", help="run each row on a tiny input")
    options = parser.parse_args()

    build = options.build.resolve()
    schema = Path(__file__).resolve().parents[2] / "td"
    os.environ.update(BUILD=str(build), TD=str(schema), PATH=f"{build}/bin:{os.environ['PATH']}")
    print(
        "| Large input | Interface | A hundredth, ms | Large, ms | Ten times, ms | Growth | Peak MB |"
    )
    print("|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as work:
        os.chdir(work)
        for shape in SHAPES:
            sizes = [max(shape.large // 100, 1), shape.large, shape.large * 10]
            tabulate(shape, options.pattern, [2] if options.smoke else sizes, options.limit)


if __name__ == "__main__":
    main()
