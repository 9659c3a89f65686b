"""The order of the offers."""

from heapq import nsmallest
from typing import NamedTuple

from xero_core.sema.model.symbols import Signature
from xero_core.sema.model.types import I32, NONE
from xero_lsp.ide.completion.candidates import Candidate, Distance, Request
from xero_lsp.ide.completion.expectation import Fit
from xero_lsp.ide.completion.slots import SlotKind


class _Rank(NamedTuple):
    """Each field outweighs those after it, and less is better."""

    starts_differently: bool
    is_remote: bool
    is_longer: bool
    is_useless: bool
    is_no_statement_keyword: bool
    fit: Fit
    distance: Distance
    name: str
    """The label; empty for locals, fields, variants and parameters, which keep the order in which they were found."""


def best_of(request: Request, candidates: list[Candidate], count: int) -> list[Candidate]:
    """The `count` best candidates in order, each with its best overload first."""
    ordered = (_with_best_overload_first(request, candidate) for candidate in candidates)
    return nsmallest(count, ordered, key=lambda candidate: _rank(request, candidate))


def _with_best_overload_first(request: Request, candidate: Candidate) -> Candidate:
    if len(candidate.overloads) < 2:
        return candidate
    return candidate._replace(overloads=tuple(sorted(candidate.overloads, key=lambda one: _fit_of(request, one))))


def _rank(request: Request, candidate: Candidate) -> _Rank:
    label, prefix, expectation = candidate.label.lower(), request.prefix.lower(), request.expectation
    overload = candidate.overloads[0] if candidate.overloads else None
    needs_result = request.slot.kind is SlotKind.VALUE and not expectation.wants_function
    # Before a letter is typed, the keywords would push every name out of sight.
    starts_statement = request.slot.kind is SlotKind.STATEMENT and bool(prefix)
    return _Rank(
        starts_differently=not label.startswith(prefix) and f"::{prefix}" not in label,
        is_remote=candidate.distance >= Distance.INTRINSIC,
        is_longer=candidate.label != request.prefix,
        is_useless=needs_result and overload.result is NONE if overload else candidate.symbol in expectation.covered,
        is_no_statement_keyword=not (
            starts_statement and candidate.distance is Distance.KEYWORD and not candidate.type
        ),
        fit=_fit_of(request, overload) if overload else expectation.fit(candidate.type),
        distance=candidate.distance,
        name="" if candidate.distance <= Distance.ARGUMENT_NAME else label,
    )


def _fit_of(request: Request, overload: Signature) -> Fit:
    expectation = request.expectation
    if overload.function.native_facts.gives_length:  # A length is an `i64` that converts to `i32` too.
        return min(expectation.fit(overload.result), expectation.fit(I32))
    if not expectation.wants_function or overload.receiver is not None:
        return expectation.fit(overload.result)
    return Fit.OTHER if overload.type.is_vague or overload.variadic else expectation.fit(overload.type)
