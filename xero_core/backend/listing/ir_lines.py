"""Reads the line map out of LLVM IR, and takes the debug information out of the text.

  %sum = add i32 %a, %b, !dbg !7            ->      %sum = add i32 %a, %b       (line 2, counted from 0)
!7 = !DILocation(line: 3, scope: !4)
"""

import re
from collections.abc import Callable

from xero_core.backend.listing.results import Listing

FileTest = Callable[[str, str], bool]
"""Whether a directory and a file name, as debug information gives them, mean the file that is being shown."""

# Each pattern that searches a whole line steps over quoted text, which is the user's and may look like anything.
_ATTACHMENT = re.compile(r'"[^"]*"|,? !dbg !(\d+)')
_REFERENCE = re.compile(r'"[^"]*"|(, )?!(\d+)')
_FIELD = re.compile(r'(\w+): ("[^"]*"|!?\d+)')
_NODE = re.compile(r"!(\d+) = ")
_CLUTTER = re.compile(r"; ModuleID|source_filename|!llvm\.(dbg\.cu|module\.flags)|\s+#dbg_")
_ESCAPE = re.compile(rb"\\([0-9A-F]{2}|\\)")


def ir_listing(ir: str, is_shown_file: FileTest) -> Listing:
    """The listing of IR as LLVM prints it. Inlined code maps to the innermost line of the shown file that led to it."""
    code: list[str] = []
    nodes: dict[str, str] = {}
    for line in ir.split("\n"):
        if node := _NODE.match(line):
            nodes[node[1]] = line
        elif not _CLUTTER.match(line) and (code or line):
            code.append(line)
    while code and not code[-1]:
        code.pop()

    locations = _Locations(nodes, is_shown_file)
    text: list[str] = []
    lines: list[int | None] = []
    for line in code:
        found = next((match for match in _ATTACHMENT.finditer(line) if match[1]), None)
        text.append(line[: found.start()] + line[found.end() :] if found else line)
        lines.append(locations.line_of(found[1]) if found else None)

    metadata = _metadata_still_used(text, nodes)
    tail = ["", *metadata, ""] if metadata else [""]
    return Listing("\n".join(text + tail), lines + [None] * len(tail))


class _Locations:
    def __init__(self, nodes: dict[str, str], is_shown_file: FileTest) -> None:
        self._fields = {
            number: {name: value.removeprefix("!") for name, value in _FIELD.findall(node)}
            for number, node in nodes.items()
            if _is_debug_node(node)
        }
        self._shown_files = {
            number
            for number, fields in self._fields.items()
            if "filename" in fields and is_shown_file(_unquote(fields["directory"]), _unquote(fields["filename"]))
        }

    def line_of(self, number: str | None) -> int | None:
        """The 0-based line in the shown file of a metadata node, which is a location or a function."""
        while number in self._fields:
            fields = self._fields[number]
            scope = fields if "file" in fields else self._fields.get(fields.get("scope", ""), {})
            line = int(fields.get("line", 0))
            if line and scope.get("file") in self._shown_files:
                return line - 1
            number = fields.get("inlinedAt")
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


def _unquote(quoted: str) -> str:
    data = _ESCAPE.sub(
        lambda escape: b"\\" if escape[1] == b"\\" else bytes([int(escape[1], 16)]), quoted[1:-1].encode()
    )
    return data.decode(errors="surrogateescape")
