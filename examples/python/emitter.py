"""From a small part of Python to the text of LLVM IR. It knows no OpenMP.

Every variable is a 64-bit integer that starts as 0. There are assignments,
`if`, `while`, `for` over `range(first, limit)`, and `print(value)`.
"""

import ast
from collections.abc import Callable
from itertools import count

ARITHMETIC = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul"}
ARITHMETIC |= {ast.FloorDiv: "sdiv", ast.Mod: "srem"}
COMPARISONS = {ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "slt", ast.LtE: "sle"}
COMPARISONS |= {ast.Gt: "sgt", ast.GtE: "sge"}


class Fault(Exception):
    """Its arguments are the message and the line."""


class Emitter:
    def __init__(self, program: ast.Module) -> None:
        self.top = ["declare i32 @printf(ptr, ...)"]
        self.code: list[str] = []
        self.numbers = count()
        self.addresses: dict[str, str] = {}
        for node in ast.walk(program):
            match node:
                case ast.Name(name, ast.Store()) if name not in self.addresses:
                    self.addresses[name] = self.value("alloca i64")
                    self.store(name, "0")

    def finish(self) -> str:
        main = ["define i32 @main() {", *self.code, "  ret i32 0", "}\n"]
        return "\n".join(self.top + main)

    def emit(self, instruction: str) -> None:
        self.code.append(f"  {instruction}")

    def value(self, instruction: str) -> str:
        name = f"%v{next(self.numbers)}"
        self.emit(f"{name} = {instruction}")
        return name

    def string(self, text: bytes) -> str:
        name = f"@s{next(self.numbers)}"
        escaped = "".join(f"\\{byte:02X}" for byte in text + b"\0")
        self.top.append(f'{name} = private constant [{len(text) + 1} x i8] c"{escaped}"')
        return name

    def store(self, name: str, value: str) -> None:
        self.emit(f"store i64 {value}, ptr {self.addresses[name]}")

    def branch(self, test: Callable[[], str], body: Callable[[], None], loops: bool) -> None:
        """`while (test) body`, or `if (test) body`."""
        head, inside, after = (f"b{next(self.numbers)}" for _ in range(3))
        self.code += [f"  br label %{head}", f"{head}:"]
        self.code += [f"  br i1 {test()}, label %{inside}, label %{after}", f"{inside}:"]
        body()
        self.code += [f"  br label %{head if loops else after}", f"{after}:"]

    def condition(self, node: ast.expr) -> str:
        return self.value(f"icmp ne i64 {self.expression(node)}, 0")

    def expression(self, node: ast.expr) -> str:
        match node:
            case ast.Constant(int(number)) if number < 2**63:
                return str(int(number))
            case ast.Name(name) if name in self.addresses:
                return self.value(f"load i64, ptr {self.addresses[name]}")
            case ast.BinOp(left, how, right) if type(how) in ARITHMETIC:
                operands = f"{self.expression(left)}, {self.expression(right)}"
                return self.value(f"{ARITHMETIC[type(how)]} i64 {operands}")
            case ast.Compare(left, [test], [right]) if type(test) in COMPARISONS:
                operands = f"{self.expression(left)}, {self.expression(right)}"
                truth = self.value(f"icmp {COMPARISONS[type(test)]} i64 {operands}")
                return self.value(f"zext i1 {truth} to i64")
        raise Fault(f"cannot compile '{ast.unparse(node)}'", node.lineno)

    def loop_head(self, node: ast.stmt) -> tuple[str, str, str, list[ast.stmt]]:
        """A `for` loop's variable, its evaluated bounds, and its body."""
        match node:
            case ast.For(ast.Name(name), ast.Call(ast.Name("range"), [first, limit]), body, []):
                return name, self.expression(first), self.expression(limit), body
        raise Fault("expected 'for name in range(first, limit)'", node.lineno)

    def loop(self, name: str, first: str, limit: str, body: list[ast.stmt]) -> None:
        def iterate() -> None:
            self.statements(body)
            self.store(name, self.value(f"add i64 {self.expression(ast.Name(name))}, 1"))

        def test() -> str:
            return self.value(f"icmp slt i64 {self.expression(ast.Name(name))}, {limit}")

        self.store(name, first)
        self.branch(test, iterate, loops=True)

    def statements(self, nodes: list[ast.stmt]) -> None:
        for node in nodes:
            self.statement(node)

    def statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Assign([ast.Name(name)], value):
                self.store(name, self.expression(value))
            case ast.AugAssign(ast.Name(name) as target, how, value):
                result = ast.copy_location(ast.BinOp(target, how, value), node)
                self.store(name, self.expression(result))
            case ast.If(test, body, []) | ast.While(test, body, []):
                loops = isinstance(node, ast.While)
                self.branch(lambda: self.condition(test), lambda: self.statements(body), loops)
            case ast.For():
                self.loop(*self.loop_head(node))
            case ast.Expr(ast.Call(ast.Name("print"), [value], [])):
                form, number = self.string(b"%ld\n"), self.expression(value)
                self.value(f"call i32 (ptr, ...) @printf(ptr {form}, i64 {number})")
            case _:
                raise Fault("cannot compile this statement", node.lineno)
