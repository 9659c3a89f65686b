"""Reads the line map out of LLVM IR, and takes the debug information out of the text.

  %sum = add i32 %a, %b, !dbg !7            ->      %sum = add i32 %a, %b       (line 3)
!7 = !DILocation(line: 3, scope: !4)
"""

import re
from functools import cache, partial

from xero_core.backend.listing.results import Listing

# Each pattern that searches a whole line steps over quoted text, which is the user's and may look like anything.
_ATTACHMENT = re.compile(r'"[^"]*"|,? !dbg !(\d+)')
_REFERENCE = re.compile(r'"[^"]*"|(, )?!(\d+)')
_FIELD = re.compile(r'(\w+): ("[^"]*"|!?\d+)')
_NODE = re.compile(r"!(\d+) = ")
_CLUTTER = re.compile(r"; ModuleID|source_filename|!llvm\.(dbg\.cu|module\.flags)|\s+#dbg_")


def ir_listing(ir: str) -> Listing:
    """The listing of IR as LLVM prints it. Inlined code whose own line is 0 has that of the call that led to it."""
    code: list[str] = []
    nodes: dict[str, str] = {}
    for line in ir.split("\n"):
        if node := _NODE.match(line):
            nodes[node[1]] = line
        elif not _CLUTTER.match(line) and (code or line):
            code.append(line)
    while code and not code[-1]:
        code.pop()

    line_of = cache(partial(_line_of, nodes=nodes))
    text: list[str] = []
    lines: list[int | None] = []
    for line in code:
        found = next((one for one in _ATTACHMENT.finditer(line) if one[1]), None) if "!dbg" in line else None
        text.append(line[: found.start()] + line[found.end() :] if found else line)
        lines.append(line_of(found[1]) if found else None)

    metadata = _metadata_still_used(text, nodes)
    tail = ["", *metadata, ""] if metadata else [""]
    return Listing("\n".join(text + tail), lines + [None] * len(tail))


def _line_of(number: str | None, nodes: dict[str, str]) -> int | None:
    """The line of a metadata node, which is a location or a function."""
    while number in nodes:
        fields = dict(_FIELD.findall(nodes[number]))
        if line := int(fields.get("line", 0)):
            return line
        number = fields.get("inlinedAt", "").removeprefix("!")
    return None


def _metadata_still_used(text: list[str], nodes: dict[str, str]) -> list[str]:
    """The nodes that say something about the code, such as aliasing, without their references to locations."""
    kept: dict[str, str] = {}
    waiting = [match[2] for line in text if "!" in line for match in _REFERENCE.finditer(line) if match[2]]

    def follow(reference: re.Match[str]) -> str:
        number = reference[2]
        if number is None:
            return reference[0]
        if _is_debug_node(nodes[number]):
            return ""
        waiting.append(number)
        return reference[0]

    while waiting:
        number = waiting.pop()
        if number not in kept:
            kept[number] = _REFERENCE.sub(follow, nodes[number])
    return [kept[number] for number in sorted(kept, key=int)]


def _is_debug_node(node: str) -> bool:
    return node.partition(" = ")[2].removeprefix("distinct ").startswith("!DI")
