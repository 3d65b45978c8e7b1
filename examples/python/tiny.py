#!/usr/bin/env python3
"""Compiles a small part of Python, with OpenMP, to a native program.

`with omp("directive"):` is a construct, and `omp("directive")` one that has no
body. docs/tutorial.md explains this file.
"""

import argparse
import ast
import os
import subprocess
import sys
from pathlib import Path

import frond
from emitter import Emitter, Fault

FIXED = "i32, ptr, ptr, ptr, i32, i32, ..."
MARKERS = [
    f"declare i1 @__frond_region({FIXED})",
    f"declare void @__frond_point({FIXED})",
    "declare ptr @__frond_var(i32)",
    "declare void @__frond_end()",
]

# An entry of a marker's signature, and the arguments that it describes.
Entry = tuple[str, list[str]]


class OpenMPEmitter(Emitter):
    def __init__(self, program: ast.Module, file: Path) -> None:
        super().__init__(program)
        self.top += MARKERS
        self.file = self.string(os.fsencode(file))

    def statement(self, node: ast.stmt) -> None:
        match node:
            case ast.With([ast.withitem(ast.Call(ast.Name("omp"), [ast.Constant(str(text))]))]):
                self.directive(node, text.encode(), node.body)
            case ast.Expr(ast.Call(ast.Name("omp"), [ast.Constant(str(text))])):
                self.directive(node, text.encode(), [])
            case _:
                super().statement(node)

    def variables(self) -> list[Entry]:
        return [(f"var {name} i64", [f"ptr {at}"]) for name, at in self.addresses.items()]

    def marker(self, node: ast.stmt, text: bytes, entries: list[Entry]) -> str:
        """The arguments of __frond_region or __frond_point."""
        signature = "; ".join(words for words, _ in entries).encode()
        arguments = ["i32 1", f"ptr {self.string(text)}", f"ptr {self.string(signature)}"]
        arguments += [f"ptr {self.file}", f"i32 {node.lineno}", f"i32 {node.col_offset + 1}"]
        return ", ".join(arguments + [each for _, more in entries for each in more])

    def region(self, arguments: str, body: list[ast.stmt]) -> None:
        def enter() -> str:
            return self.value(f"call i1 ({FIXED}) @__frond_region({arguments})")

        def inside() -> None:
            outer = self.addresses
            self.addresses = {
                name: self.value(f"call ptr @__frond_var(i32 {index})")
                for index, name in enumerate(outer)
            }
            self.statements(body)
            self.emit("call void @__frond_end()")
            self.addresses = outer

        self.branch(enter, inside, loops=False)

    def evaluate(self, text: bytes, places: list[slice], entries: list[Entry]) -> bytes:
        """Computes the clauses' expressions, and puts names in their places."""
        for index, place in reversed(list(enumerate(places))):
            if not text[place].isdigit():
                value = self.expression(ast.parse(text[place], mode="eval").body)
                entries.append((f"value ${index}", [f"i64 {value}"]))
                text = text[: place.start] + b"$%d" % index + text[place.stop :]
        return text

    def directive(self, node: ast.stmt, text: bytes, body: list[ast.stmt]) -> None:
        entries = self.variables()
        try:
            parsed = frond.parse(text)
            text = self.evaluate(text, parsed.expressions, entries)
        except (frond.Error, Fault, SyntaxError) as error:
            raise Fault(error.args[0], node.lineno) from None

        if parsed.association == "LoopNest":
            name, first, limit, body = self.loop_head(body[0] if len(body) == 1 else node)
            entries.append((f"loop {name} <", [f"i64 {first}", f"i64 {limit}", "i64 1"]))
        arguments = self.marker(node, text, entries)
        if body:
            self.region(arguments, body)
        else:
            self.emit(f"call void ({FIXED}) @__frond_point({arguments})")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("-o", dest="output", default="a.out", help="the program to write")
    parser.add_argument("--emit-markers", action="store_true", help="print the marked IR")
    options = parser.parse_args()

    try:
        program = ast.parse(options.source.read_bytes(), options.source.name)
        emitter = OpenMPEmitter(program, options.source)
        emitter.statements(program.body)
        if options.emit_markers:
            print(emitter.finish(), end="")
            return 0
        lowered = frond.lower(emitter.finish())
    except (frond.Error, Fault) as error:
        sys.exit(f"{options.source}:{error.args[1]}: error: {error.args[0]}")
    except (OSError, SyntaxError, ValueError) as error:
        sys.exit(f"error: {error}")

    clang = ["clang-22", "-O2", "-Wno-override-module", "-fopenmp=libomp", "-x", "ir", "-"]
    return subprocess.run([*clang, "-o", options.output], input=lowered, text=True).returncode


if __name__ == "__main__":
    sys.exit(main())
