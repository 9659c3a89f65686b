"""LLVM's remarks on one file's calls and loops, read from its report and put in a user's words."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from llvmlite import binding

from xero_core.backend import llvm
from xero_core.backend.listing.results import NoteKind
from xero_core.codegen.debug import file_node
from xero_core.source import Source

_STDERR = 2
_PASSES = {
    "pass-remarks": "inline|loop-vectorize|loop-unroll|loop-delete|loop-idiom",
    "pass-remarks-missed": "inline|loop-vectorize",
    "pass-remarks-analysis": "loop-vectorize",
}
_NO_PASS = "^$"
# A remark gives a file without its folder, so the one of interest is compiled under a name that no other has.
_SHOWN = "/shown"
_REMARK = re.compile(rf"^remark: (?:{_SHOWN}:([1-9]\d*):(\d+)|.*?:\d+:\d+): (.*)", re.MULTILINE)
# Only a function that is written in Xero has `::` in its name.
_CALL = re.compile(r"'(?!xero\.)[^\n]*?::([^:' ]+)[^:']*' (?:is )?(not )?inlined into '(.*)")
_WIDTH = re.compile(r"vectorized loop \(vectorization width: (?:vscale x )?(\d+)")

_WHY_NOT_INLINED = {
    "recursive": "it is recursive",
    "too costly": "it is too large for what that would gain here",
    "optnone": "the calling function is too long to optimise",
    "noinline": "it is too long to optimise",
}
_WHY_NOT_VECTORIZED = {
    "call instruction": "it makes a call that remains, such as to print or to grow an array",
    "reorder floating-point": "reordering its float operations could change the result",
    "unsafe dependent memory": "a round may read what an earlier one wrote",
    "uncountable loop": "the number of rounds is not known when it starts",
    "number of loop iterations": "the number of rounds is not known when it starts",
    "early exit": "it may end early, by a jump or a failed check",
    "array bounds": "the elements that it touches are not known when it starts",
    "reorder memory": "its arrays might overlap",
    "identified as reduction": "a value is carried from round to round, and is no plain total",
    "ontrol flow": "it branches, or may end early",
    "switch statement": "it branches, or may end early",
    "not beneficial": "it would be no faster",
    "trip count": "it has too few rounds",
}
"""Our wording for each of LLVM's reasons. The most telling come first, since a loop often has several."""
_WHY_GONE = {
    "Loop deleted": "it was replaced by a formula or a block operation, or has no effect",
    "completely unrolled": "it is so short that its rounds were written out",
}


class Subject(StrEnum):
    CALL = "call"
    LOOP = "loop"
    REMOVED_LOOP = "removed loop"


class Remark(NamedTuple):
    offset: int
    subject: Subject
    kind: NoteKind
    message: str
    callee: str = ""


def optimize_with_remarks(ir: str, source: Source) -> list[Remark]:
    """Optimise `ir`, and give the remarks on `source` in order. Code inlined in several places has several."""
    renamed = ir.replace(file_node(source.file), file_node(_SHOWN))
    with TemporaryFile() as report:
        with _reporting_to(report), llvm.Compilation(renamed, llvm.host_cpu(), optimize=True):
            report.seek(0)
        return list(read_remarks(report.read().decode(errors="replace"), source))


def read_remarks(report: str, source: Source) -> Iterator[Remark]:
    reasons = ""
    for line, column, text in _REMARK.findall(report):
        # A loop's reasons stand at the instructions concerned, and its verdict follows them.
        if text.startswith(("loop not vectorized: ", "the cost-model")):
            reasons += text
            continue
        if line:
            yield from _parse_remark(source.line_start(int(line) - 1) + max(int(column) - 1, 0), text, reasons)
        reasons = ""


def _parse_remark(offset: int, text: str, reasons: str) -> Iterator[Remark]:
    if call := _CALL.match(text):
        callee, is_refused, rest = call.groups()
        name = "the function literal" if callee == "fn" else f"`{callee}`"
        if is_refused:
            why = _reason_in(rest.rpartition("' because")[2] or rest, _WHY_NOT_INLINED)
            yield Remark(offset, Subject.CALL, NoteKind.NOT_INLINED, f"{name} not inlined{why}", callee)
        else:
            yield Remark(offset, Subject.CALL, NoteKind.INLINED, f"{name} inlined", callee)
    elif width := _WIDTH.match(text):
        yield Remark(offset, Subject.LOOP, NoteKind.VECTORIZED, f"vectorised: {width[1]} rounds at a time")
    elif text.startswith(("loop not vectorized", "interleaved loop")):
        why = _reason_in(reasons, _WHY_NOT_VECTORIZED)
        yield Remark(offset, Subject.LOOP, NoteKind.NOT_VECTORIZED, f"not vectorised{why}")
    elif why := _reason_in(text, _WHY_GONE):
        yield Remark(offset, Subject.REMOVED_LOOP, NoteKind.NOT_VECTORIZED, f"no loop is left{why}")


def _reason_in(text: str, wordings: dict[str, str]) -> str:
    return next((f": {wording}" for sign, wording in wordings.items() if sign in text), "")


@contextmanager
def _reporting_to(report: IO[bytes]) -> Iterator[None]:
    """Send LLVM's remarks to `report` meanwhile. It writes them only to standard error, under global options."""
    usual = os.dup(_STDERR)
    os.dup2(report.fileno(), _STDERR)
    for option, passes in _PASSES.items():
        binding.set_option("xero", f"-{option}={passes}")
    try:
        yield
    finally:
        for option in _PASSES:
            binding.set_option("xero", f"-{option}={_NO_PASS}")
        os.dup2(usual, _STDERR)
        os.close(usual)
