"""Reads the line map out of assembly, and takes the debug information out of the text.

.file 1 "/src" "a.xe"
.loc 1 3 5
addl %esi, %edi              ->      addl %esi, %edi       (line 2, counted from 0)
"""

import re

from xero_core.backend.listing.ir_lines import FileTest
from xero_core.backend.listing.results import Listing

_QUOTED = r'"((?:[^"\\]|\\.)*)"'
_FILE = re.compile(rf"\s+\.file\s+(\d+) (?:{_QUOTED} )?{_QUOTED}")
_LOCATION = re.compile(r"\s+\.loc\s+(\d+) (\d+)")
_SECTION = re.compile(r"\s+\.(?:section\s+(\S+)|(?:text|data|bss)$)")
_DEBUG_SECTION = re.compile(r"\.debug[_$]|__DWARF")
_CLUTTER = re.compile(r"\s+\.(?:file\s|cfi_|(?:def|scl)\s|type\s+\d+;|endef)|\.?L(?:tmp|func_begin|sec_end)\d+:$")
_FUNCTION_END = re.compile(r"\.?Lfunc_end\d+:$")
_INSTRUCTION = re.compile(r"\s+[^.\s]")


def assembly_listing(assembly: str, is_shown_file: FileTest) -> Listing:
    text: list[str] = []
    lines: list[int | None] = []
    shown_files: set[str] = set()
    current: int | None = None
    in_debug_section = False
    for line in assembly.rstrip().split("\n"):
        if section := _SECTION.match(line):
            in_debug_section = bool(_DEBUG_SECTION.match(section[1] or ""))
        if file := _FILE.match(line):
            if is_shown_file(_unquote(file[2] or ""), _unquote(file[3])):
                shown_files.add(file[1])
        elif location := _LOCATION.match(line):
            current = int(location[2]) - 1 if location[1] in shown_files and location[2] != "0" else None
        elif not in_debug_section and not _CLUTTER.match(line):
            if _FUNCTION_END.match(line):
                current = None
            text.append(line)
            lines.append(current if _INSTRUCTION.match(line) else None)
    return Listing("\n".join([*text, ""]), [*lines, None])


def _unquote(quoted: str) -> str:
    return quoted.encode().decode("unicode_escape").encode("latin-1").decode(errors="surrogateescape")
