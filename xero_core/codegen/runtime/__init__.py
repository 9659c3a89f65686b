"""Run-time support, written in LLVM IR on the C and maths libraries. Only what a program uses is written out.

In the `.ll` files a definition starts in the first column, and `#0` stands for the attributes that all functions share.
A word in capitals is a blank, which `Runtime.definitions` fills.
"""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

_COMMON = (
    "output", "signals", "numbers", "memory", "faults", "recording", "text", "formats", "hashing", "input", "saving",
    "library",
)  # fmt: skip
_BEFORE_FLUSH = ("xero.keep_captured", "xero.record_open_prints")
"""Those of these that a program uses are called, in this order, before the output buffer is emptied."""
_MONOTONIC_CLOCKS = {"macos": 6, "freebsd": 4, "linux": 1}
_COMMENT = re.compile(r"^ *;.*\n", re.MULTILINE)
_DEFINITION = re.compile(r"^define .*?^}|^(?:declare |@)[^\n]*", re.MULTILINE | re.DOTALL)
_BLANK = re.compile(r"  BEFORE_FLUSH\n|MONOTONIC_CLOCK|INODE_SUFFIX")
_NAME = re.compile(r"@([\w.]+)")
_RESULT = re.compile(r"(\{[^}]*\}|\w+) @")


class _Definition(NamedTuple):
    text: str
    result: str
    mentions: tuple[str, ...]


class Runtime:
    def __init__(self, triple: str, lists_calls: bool) -> None:
        self.lists_calls = lists_calls
        self.checks_stack = "linux" not in triple
        """Whether each function must check the stack itself, for want of a guard page."""
        system = _system_files(triple)
        self._library = _read((*_COMMON, "call_list" if lists_calls else "no_call_list", *system))
        self._used: dict[str, _Definition] = {}
        self._system_blanks = {
            "MONOTONIC_CLOCK": str(_MONOTONIC_CLOCKS.get(system[-1])),
            "INODE_SUFFIX": "$INODE64" if triple.startswith("x86_64") else "",
        }

    def use(self, name: str) -> str:
        """Have a function or variable written out, with all that it needs. Gives a function's result type."""
        if name not in self._used:
            self._used[name] = self._library[name]
            for mention in self._used[name].mentions:
                if mention in self._library:
                    self.use(mention)
        return self._used[name].result

    def is_used(self, name: str) -> bool:
        return name in self._used

    def definitions(self) -> list[str]:
        blanks = {
            "  BEFORE_FLUSH\n": "".join([f"  call void @{name}()\n" for name in _BEFORE_FLUSH if name in self._used]),
            **self._system_blanks,
        }
        return [_BLANK.sub(lambda blank: blanks[blank[0]], definition.text) for definition in self._used.values()]


def _system_files(triple: str) -> tuple[str, ...]:
    """The last is named after the system."""
    if "windows" in triple:
        return ("windows_files", "windows")
    if "linux" in triple:
        return ("posix", "posix_files", "linux")
    return ("posix", "posix_files", "other_posix", "macos" if "apple" in triple else "freebsd")


@cache
def _read(stems: tuple[str, ...]) -> dict[str, _Definition]:
    source = "".join(Path(__file__).with_name(f"{stem}.ll").read_text(encoding="utf-8") for stem in stems)
    library = {}
    for text in _DEFINITION.findall(_COMMENT.sub("", source)):
        name, *mentions = _NAME.findall(text)
        result = _RESULT.search(text)
        library[name] = _Definition(text, result[1] if result else "", tuple(mentions))
    return library
