"""As much of Frond's C API, and of LLVM's, as tiny.py needs."""

from collections.abc import Iterator
from contextlib import ExitStack
from ctypes import CDLL, Structure, byref, string_at
from ctypes import c_char_p, c_int, c_size_t, c_uint, c_uint32, c_void_p
from dataclasses import dataclass
from typing import Any

# LLVM's functions are found through it too, since it links LLVM.
LIBRARY = CDLL("libFrondC.so")
HOST_C, EXPRESSION_NODE = 0, 6


class Handle(c_void_p):
    """ctypes would turn a plain c_void_p result into an int."""


class Range(Structure):
    _fields_ = [("begin", c_uint32), ("end", c_uint32)]


class Error(Exception):
    """Its arguments are the message and the line, or 0."""


def call(result: Any, name: str, *arguments: Any) -> Any:
    function = LIBRARY[name]
    function.restype = result
    return function(*arguments)


def checked(name: str, *arguments: Any) -> None:
    """Calls a function that takes diagnostics last, and raises the first."""
    with ExitStack() as cleanups:
        diags = call(Handle, "FrondCreateDiagnostics")
        cleanups.callback(call, None, "FrondDisposeDiagnostics", diags)
        if status := call(c_int, name, *arguments, diags):
            first = call(Handle, "FrondGetDiagnostic", diags, c_size_t(0))
            message = call(c_char_p, "FrondGetDiagnosticMessage", first)
            raise Error(
                message.decode(errors="replace") if first else f"status {status}",
                call(c_uint, "FrondGetDiagnosticLine", first),
            )


@dataclass
class Directive:
    association: str  # Such as "Block", "LoopNest" or "None".
    expressions: list[slice]  # Where they are in the text.


def children(node: Handle) -> Iterator[Handle]:
    child = call(Handle, "FrondGetFirstChild", node)
    while child:
        yield child
        child = call(Handle, "FrondGetNextSibling", child)


def parse(text: bytes) -> Directive:
    openmp, tree = call(Handle, "FrondGetOpenMP"), Handle()
    with ExitStack() as cleanups:
        cleanups.callback(call, None, "FrondDisposeTree", tree)
        size = c_size_t(len(text))
        checked("FrondParseDirective", openmp, HOST_C, text, size, byref(tree))
        root = call(Handle, "FrondGetRoot", tree)
        kind = call(c_int, "FrondGetNodeDirective", root)
        ranges = [
            call(Range, "FrondGetNodeRange", item)
            for clause in children(root)
            for item in children(clause)
            if call(c_int, "FrondGetNodeKind", item) == EXPRESSION_NODE
        ]
    return Directive(
        call(c_char_p, "FrondGetDirectiveAssociation", openmp, kind).decode(),
        [slice(each.begin, each.end) for each in ranges],
    )


def lower(marked: str) -> str:
    """From the text of marked IR to that of IR which calls libomp."""
    text, module, message = marked.encode(), Handle(), Handle()
    with ExitStack() as cleanups:
        context = call(Handle, "LLVMContextCreate")
        cleanups.callback(call, None, "LLVMContextDispose", context)
        buffer = call(
            Handle,
            "LLVMCreateMemoryBufferWithMemoryRangeCopy",
            *(text, c_size_t(len(text)), b"marked"),
        )
        cleanups.callback(call, None, "LLVMDisposeMemoryBuffer", buffer)
        cleanups.callback(call, None, "LLVMDisposeMessage", message)
        outputs = byref(module), byref(message)
        if call(c_int, "LLVMParseIRInContext2", context, buffer, *outputs):
            raise Error(string_at(message).decode(), 0)
        checked("FrondLowerMarkers", module)
        lowered = call(Handle, "LLVMPrintModuleToString", module)
        cleanups.callback(call, None, "LLVMDisposeMessage", lowered)
        text = string_at(lowered)
    return text.decode()
