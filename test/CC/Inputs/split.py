"""Copies marked IR from the input to the output, with a new block and a harmless
call in front of every instruction where docs/markers.md allows one. The blocks
of the input must have names.
"""

import re
import sys

CALL = "  call void @harmless()"
DEFINITION = """
define internal void @harmless() nounwind memory(inaccessiblemem: readwrite) {
  ret void
}"""
LABEL = re.compile(r"([\w.$-]+):")
INSTRUCTION = re.compile(r"  [%a-z]")
COMES_FIRST = re.compile(r"= (phi|landingpad|alloca) ")
BRANCHED_ON = re.compile(r"@__frond_(region|body|wants)\(")


def split(function: list[str]) -> list[str]:
    lines: list[str] = []
    last_piece: dict[str, str] = {}
    block, previous, has_ended = "", "", False
    for line in function:
        if label := LABEL.match(line):
            block, previous, has_ended = label[1], "", False
        elif INSTRUCTION.match(line):
            if not (COMES_FIRST.search(line) or BRANCHED_ON.search(previous)):
                piece = last_piece[block] = f"piece.{len(lines)}"
                lines += [f"  br label %{piece}", f"{piece}:"]
                # A block that only branches may lead on from an end.
                only_branches = not previous and line.startswith("  br label")
                if not (has_ended or only_branches):
                    lines.append(CALL)
            has_ended |= "@__frond_end(" in line
            previous = line
        lines.append(line)

    def rename(source: re.Match[str]) -> str:
        return f"%{last_piece.get(source[1], source[1])} ]"

    return [
        re.sub(r"%([\w.$-]+) \]", rename, line) if "= phi " in line else line
        for line in lines
    ]


def main() -> None:
    def replace(body: re.Match[str]) -> str:
        return "\n".join(split(body[0].split("\n")))

    text = sys.stdin.read()
    print(re.sub(r"^define .*?^}", replace, text, flags=re.M | re.S), DEFINITION)


if __name__ == "__main__":
    main()
