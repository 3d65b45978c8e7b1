"""aliasing.py SEED COUNT: prints a C program of COUNT small loops, for testing
the pass that hoists loads. Each loop reads its bound, its step or an operand
from the array that it writes. Every build of the program must print the same.

The loops are run here first, and only calls that are well defined are kept.
"""

import random
import sys
from dataclasses import dataclass

BYTES = 512
MOST_TURNS = 600


class Undefined(Exception):
    pass


@dataclass(frozen=True)
class Int:
    bits: int
    signed: bool

    def __str__(self) -> str:
        return f"{'' if self.signed else 'u'}int{self.bits}_t"

    @property
    def most(self) -> int:
        return (1 << (self.bits - self.signed)) - 1

    def wrap(self, value: int) -> int:
        value %= 1 << self.bits
        return value - (1 << self.bits) if value > self.most else value

    def result(self, value: int) -> int:
        """Of arithmetic on this type, converted back to it."""
        if self.signed and self.bits >= 32 and self.wrap(value) != value:
            raise Undefined
        return self.wrap(value)


TYPES = [Int(bits, signed) for bits in (8, 16, 32, 64) for signed in (False, True)]


class Memory:
    def __init__(self) -> None:
        self.data = bytearray(i * 7 % 5 for i in range(BYTES))

    def place(self, of: Int, offset: int) -> slice:
        if not 0 <= offset <= BYTES - of.bits // 8:
            raise Undefined
        return slice(offset, offset + of.bits // 8)

    def load(self, of: Int, offset: int) -> int:
        return of.wrap(int.from_bytes(self.data[self.place(of, offset)], sys.byteorder))

    def store(self, of: Int, offset: int, value: int) -> None:
        raw = (value % (1 << of.bits)).to_bytes(of.bits // 8, sys.byteorder)
        self.data[self.place(of, offset)] = raw


class Loop:
    def __init__(self, rng: random.Random) -> None:
        self.index, self.element = rng.choice(TYPES), rng.choice(TYPES)
        self.falls = rng.random() < 0.5
        self.test = rng.choice([">", ">=", "!="] if self.falls else ["<", "<=", "!="])
        self.bound_is_field = rng.random() < 0.6
        self.step = rng.choice([1, 1, 1, 2, 3, None])  # None is a field.
        self.steps_first = rng.random() < 0.3
        self.scale = rng.choice([1, 1, 2, -1])
        self.is_conditional = rng.random() < 0.2
        self.adds = rng.random() < 0.5

    def source(self, name: str) -> str:
        index, element = self.index, self.element
        bound = "*bound" if self.bound_is_field else "n"
        step = f"i {'-' if self.falls else '+'}= {self.step or '*step'}"
        target = f"row[{self.scale} * (int64_t)i]"
        body = f"{target} = (uint64_t)*field + " + (f"{target} + i;" if self.adds else "1;")
        if self.is_conditional:
            body = f"if (i & 2) {body}"
        head, lead = ("", f"{step}; ") if self.steps_first else (step, "")
        return f"""__attribute__((noinline)) void {name}({element} *row, {element} *field,
    {index} *bound, {index} *step, {index} first, {index} n) {{
#pragma omp masked
  for ({index} i = first; i {self.test} {bound}; {head}) {{ {lead}{body} }}
}}"""

    def run(self, memory: Memory, row: int, fields: list[int], i: int, n: int) -> None:
        index, element = self.index, self.element

        def advance() -> int:
            step = self.step or memory.load(index, fields[2])
            return index.result(i - step if self.falls else i + step)

        for _ in range(MOST_TURNS):
            end = memory.load(index, fields[1]) if self.bound_is_field else n
            holds = {"<": i < end, "<=": i <= end, ">": i > end, ">=": i >= end}
            if not holds.get(self.test, i != end):
                return
            if self.steps_first:
                i = advance()
            if not self.is_conditional or i & 2:
                at = row + self.scale * TYPES[-1].wrap(i) * element.bits // 8
                rest = memory.load(element, at) + i if self.adds else 1
                memory.store(element, at, memory.load(element, fields[0]) + rest)
            if not self.steps_first:
                i = advance()
        raise Undefined

    def call(self, name: str, rng: random.Random) -> str:
        index = self.index
        row, first = rng.randrange(128, 384, 8), index.wrap(rng.randrange(-8, 40))
        distance = rng.randrange(40)
        near = first - distance if self.falls else first + distance
        # Only a store to the bound can end some of these.
        n = index.wrap(rng.choice([near, near, index.most, index.most + 1, -1, 0]))
        step = rng.choice([0, 1, 1, 2, 3])
        start = row + self.scale * first * self.element.bits // 8
        fields = [(start + rng.randrange(-64, 64)) % BYTES // 8 * 8 for _ in range(3)]
        memory = Memory()
        memory.store(index, fields[1], n)
        memory.store(index, fields[2], step)
        self.run(memory, row, fields, first, n)
        places = ", ".join(f"AT({offset})" for offset in [row, *fields])
        bound = f"({index}){n % (1 << 64)}u"
        return (
            f"  reset(); *({index} *)AT({fields[1]}) = {bound};"
            f" *({index} *)AT({fields[2]}) = {step};\n"
            f'  {name}({places}, ({index}){first % (1 << 64)}u, {bound}); show("{name}");'
        )


PROLOGUE = f"""#include <stdint.h>
#include <stdio.h>
static _Alignas(8) unsigned char bytes[{BYTES}];
#define AT(offset) (void *)(bytes + offset)
__attribute__((noinline)) static void reset(void) {{
  for (int i = 0; i < {BYTES}; i++) bytes[i] = i * 7 % 5;
}}
__attribute__((noinline)) static void show(const char *name) {{
  uint64_t hash = 0;
  for (int i = 0; i < {BYTES}; i++) hash = hash * 1099511628211u + bytes[i];
  printf("%s %llx\\n", name, (unsigned long long)hash);
}}"""


def main() -> None:
    rng = random.Random(int(sys.argv[1]))
    print(PROLOGUE)
    calls = []
    for number in range(int(sys.argv[2])):
        loop, name = Loop(rng), f"loop{number}"
        print(loop.source(name))
        for _ in range(60):
            try:
                calls.append(loop.call(name, rng))
            except Undefined:
                pass
    print("__attribute__((optnone, noinline)) int main(void) {", *calls, "}", sep="\n")


if __name__ == "__main__":
    main()
