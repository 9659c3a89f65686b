"""Run-time support, written in LLVM IR on the C and maths libraries. Only what a program uses is written out.

In the `.ll` files a definition starts in the first column, and `#0` stands for the attributes that all functions share.
A word in capitals is a blank, which the target fills. A later file's definition replaces an earlier one's.
"""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path

from xero_core.codegen import definitions
from xero_core.codegen.definitions import Definition, Sharing
from xero_core.codegen.options import Harness
from xero_core.target import Target

_COMMON = (
    "output", "signals", "numbers", "memory", "sites", "faults", "recording", "characters", "text", "formats",
    "hashing", "input", "saving", "library", "files", "debug_form", "borrows", "heat", "heap",
)  # fmt: skip
_COMMENT = re.compile(r"^ *;.*\n", re.MULTILINE)
_RECORDING_CALL = re.compile(r"^  call void @xero\.record_fault\..*\n", re.MULTILINE)
_START = re.compile(r"^(?:define |declare )?(?:[^\s@][^\n@]*)?(@[\w.]+)", re.MULTILINE)
_DATA = re.compile(r"\S+ = (?:internal|private) (global|constant) (\[.*?\](?= [\[cz])|\{.*?\}(?= [{z])|\w+) (.*)")
_RESULT = re.compile(r"(\{[^}]*\}|\w+) @")


class Runtime:
    def __init__(
        self,
        target: Target,
        lists_calls: bool,
        records_fault: bool = False,
        is_tiered: bool = False,
        harness: Harness = Harness.NONE,
        stops_at_fault: bool = False,
    ) -> None:
        self.lists_calls = lists_calls
        self.checks_stack = target.checks_stack
        records_fault |= harness is not Harness.NONE
        stems = (
            *_COMMON,
            "call_list" if lists_calls else "no_call_list",
            "tiered_exit" if is_tiered else "exit",
            *target.runtime_files,
            *([f"{target.family}_fault_stop"] if stops_at_fault else []),
            *(["fault_record"] if records_fault else []),
            *_files_of(harness, target),
        )
        self._texts = _read(stems, records_fault, target.runtime_blanks)

    def result_of(self, name: str) -> str:
        """The type that a function gives."""
        return _result_type(self._texts[f"@{name}"])

    def definition(self, symbol: str) -> Definition:
        return _parsed(symbol, self._texts[symbol])

    def renamed(self, symbol: str, new_symbol: str) -> Definition:
        """The definition of a function, under another name."""
        return _parsed(new_symbol, self._texts[symbol].replace(f"{symbol}(", f"{new_symbol}(", 1))

    def supplies(self, c_function: str) -> bool:
        """Whether it defines a function that this system's C library lacks."""
        return self._texts.get(f"@{c_function}", "").startswith("define")


def _files_of(harness: Harness, target: Target) -> list[str]:
    if harness is Harness.DEBUGGER:
        parts = [target.processor, target.family, *["linux"] * (target.system == "linux")]
        return ["tests", "debugger", "arena", "replay", *[f"{part}_debugger" for part in parts]]
    return ["tests", f"{target.family}_tests"] if harness is Harness.TESTS else []


@cache
def _read(stems: tuple[str, ...], records_fault: bool, blanks: tuple[tuple[str, str], ...]) -> dict[str, str]:
    source = "".join(Path(__file__).with_name(f"{stem}.ll").read_text(encoding="utf-8") for stem in stems)
    source = _COMMENT.sub("", source if records_fault else _RECORDING_CALL.sub("", source))
    for blank, filling in blanks:
        source = source.replace(blank, filling)
    starts = list(_START.finditer(source))
    ends = [*[start.start() for start in starts[1:]], len(source)]
    return {start[1]: source[start.start() : end].rstrip() for start, end in zip(starts, ends, strict=True)}


@cache
def _result_type(text: str) -> str:
    result = _RESULT.search(text)
    assert result
    return result[1]


@cache
def _parsed(symbol: str, text: str) -> Definition:
    head, _, body = text.partition(" {\n")
    if body:
        is_exported = not head.startswith("define internal ")
        sharing = Sharing.ONCE if is_exported or "optnone" in head else Sharing.INLINABLE
        if not symbol.startswith("@xero."):
            sharing = Sharing.COPIED  # It stands in for a C function, and the loader might find another of its name.
        definition = definitions.function(
            symbol, head.removeprefix("define ").removeprefix("internal "), f"{{\n{body}", sharing
        )
        definition.is_exported = is_exported
        return definition
    if data := _DATA.fullmatch(text):
        kind, type, rest = data.groups()
        mentions = () if rest.startswith('c"') else definitions.mentions_in(rest)
        return definitions.data(
            symbol, kind, type, rest, Sharing.ONCE if kind == "global" else Sharing.COPIED, mentions
        )
    return definitions.line(symbol, text)
