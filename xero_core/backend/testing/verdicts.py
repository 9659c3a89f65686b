"""The results of tests, as data."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from xero_core.backend.run_record import Call, LineCounts, Place


class Case(NamedTuple):
    """A test."""

    place: Place
    """That of the word `test`."""
    module: str
    name: str

    @property
    def full_name(self) -> str:
        return f"{self.module}::{self.name}"


class Comparison(NamedTuple):
    """One that has failed. Its operands are in debug form."""

    left: str
    right: str
    operator: str


class Failure(NamedTuple):
    code: str
    """That of a fault, or `exit`, `crash` or `timeout`."""
    message: str
    place: Place
    calls: Sequence[Call] = ()
    omitted_calls: int = 0
    comparison: Comparison | None = None
    """`message` shows its operands too, shortened if they are long."""
    borrow: Place | None = None


class Verdict(NamedTuple):
    case: Case
    seconds: float
    output: str
    failure: Failure | None


class Report(NamedTuple):
    verdicts: list[Verdict]
    """In source order."""
    line_counts: LineCounts


def as_record(verdict: Verdict) -> dict[str, object]:
    """The record of `xero test --format json`."""
    case, failure = verdict.case, verdict.failure
    return {
        "file": case.place.name,
        "line": case.place.line,
        "module": case.module,
        "name": case.name,
        "status": "failed" if failure else "passed",
        "seconds": round(verdict.seconds, 6),
        "output": verdict.output,
        "fault": _fault_record(failure) if failure else None,
    }


def _fault_record(failure: Failure) -> dict[str, object]:
    record = {"code": failure.code, "message": failure.message, **_at(failure.place)}
    record["calls"] = [{"function": call.function, **_at(call.place)} for call in failure.calls]
    if failure.borrow:
        record["borrow"] = _at(failure.borrow)
    return record | (failure.comparison._asdict() if failure.comparison else {})


def _at(place: Place | None) -> dict[str, object]:
    return {"file": place.name, "line": place.line, "column": place.column} if place else {}
