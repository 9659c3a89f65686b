"""Run-time support, written in LLVM IR on the C and maths libraries. Only what a program uses is written out.

In the `.ll` files a definition starts in the first column, and `#0` stands for the attributes that all functions share.
A word in capitals is a blank, which `Runtime.definitions` fills.
"""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from xero_core.target import Target

_COMMON = (
    "output", "signals", "numbers", "memory", "faults", "recording", "text", "formats", "hashing", "input", "saving",
    "library", "files", "debug_form", "borrows",
)  # fmt: skip
_BEFORE_FLUSH = ("xero.keep_captured", "xero.record_open_prints", "xero.record_fault.copy_message")
"""Those of these that a program uses are called, in this order, before the output buffer is emptied."""
_COMMENT = re.compile(r"^ *;.*\n", re.MULTILINE)
_RECORDING_CALL = re.compile(r"^  call void @xero\.record_fault\..*\n", re.MULTILINE)
_DEFINITION = re.compile(r"^define .*?^}|^(?:declare |@)[^\n]*", re.MULTILINE | re.DOTALL)
_NAME = re.compile(r"@([\w.]+)")
_RESULT = re.compile(r"(\{[^}]*\}|\w+) @")


class _Definition(NamedTuple):
    text: str
    result: str
    mentions: tuple[str, ...]


class Runtime:
    def __init__(self, target: Target, lists_calls: bool, records_fault: bool = False) -> None:
        self.lists_calls = lists_calls
        self.checks_stack = target.checks_stack
        stems = (*_COMMON, "call_list" if lists_calls else "no_call_list", *target.runtime_files)
        self._library = _read(stems, records_fault)
        self._used: dict[str, _Definition] = {}
        self._system_blanks = dict(target.runtime_blanks)

    def use(self, name: str) -> str:
        """Have a function or variable written out, with all that it needs. Gives a function's result type."""
        if name not in self._used:
            self._used[name] = self._library[name]
            for mention in self._used[name].mentions:
                if mention in self._library:
                    self.use(mention)
        return self._used[name].result

    def supplies(self, c_function: str) -> bool:
        """Whether it defines a function that this system's C library lacks."""
        return c_function in self._library and self._library[c_function].text.startswith("define")

    def is_used(self, name: str) -> bool:
        return name in self._used

    def definitions(self) -> list[str]:
        blanks = {
            "  BEFORE_FLUSH\n": "".join([f"  call void @{name}()\n" for name in _BEFORE_FLUSH if name in self._used]),
            **self._system_blanks,
        }
        pattern = re.compile("|".join(blanks))
        return [pattern.sub(lambda blank: blanks[blank[0]], definition.text) for definition in self._used.values()]


@cache
def _read(stems: tuple[str, ...], records_fault: bool) -> dict[str, _Definition]:
    stems += ("fault_record",) if records_fault else ()
    source = "".join(Path(__file__).with_name(f"{stem}.ll").read_text(encoding="utf-8") for stem in stems)
    if not records_fault:
        source = _RECORDING_CALL.sub("", source)
    library = {}
    for text in _DEFINITION.findall(_COMMENT.sub("", source)):
        name, *mentions = _NAME.findall(text)
        result = _RESULT.search(text)
        library[name] = _Definition(text, result[1] if result else "", tuple(mentions))
    return library
