"""Reads the line map out of assembly, and takes the debug information out of the text.

.loc 1 3 5
addl %esi, %edi              ->      addl %esi, %edi       (line 3)
"""

import re

from xero_core.backend.listing.results import Listing

_LOCATION = re.compile(r"\s+\.loc\s+\d+ (\d+)")
_SECTION = re.compile(r"\s+\.(?:section\s+(\S+)|(?:text|data|bss)$)")
_DEBUG_SECTION = re.compile(r"\.debug[_$]|__DWARF")
_CLUTTER = re.compile(
    r"\s+\.(?:file\s|build_v|cfi_|(?:def|scl)\s|type\s+\d+;|endef)|\.?L(?:tmp|func_begin|sec_end)\d+:$"
)
_FUNCTION_END = re.compile(r"\.?Lfunc_end\d+:$")
_INSTRUCTION = re.compile(r"\s+[^.\s]")


def assembly_listing(assembly: str) -> Listing:
    text: list[str] = []
    lines: list[int | None] = []
    current: int | None = None
    in_debug_section = False
    for line in assembly.rstrip().split("\n"):
        if section := _SECTION.match(line):
            in_debug_section = bool(_DEBUG_SECTION.match(section[1] or ""))
        if location := _LOCATION.match(line):
            current = int(location[1]) or None
        elif not in_debug_section and not _CLUTTER.match(line):
            if _FUNCTION_END.match(line):
                current = None
            text.append(line)
            lines.append(current if _INSTRUCTION.match(line) else None)
    return Listing("\n".join([*text, ""]), [*lines, None])
