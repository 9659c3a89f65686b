"""The errors of a body that depend on other bodies: on a specialisation, or on whether a method changes `self`.

Bodies may call each other in cycles, so each question is one walk over bodies that were checked on their own.
"""

from collections.abc import Iterator
from dataclasses import replace

from xero_core.diagnostics.codes import Code
from xero_core.diagnostics.record import Problem
from xero_core.sema.check import check_specialisation, check_unit
from xero_core.sema.check.changes import read_only_problem
from xero_core.sema.findings import Findings, GenericUse
from xero_core.sema.modules import UnitSpan
from xero_core.sema.symbols import Signature

LONGEST_CHAIN = 100
MOST_SPECIALISATIONS = 2_000

_Failure = tuple[Signature, Problem]


def obligation_problems(findings: Findings) -> list[Problem]:
    problems = _read_only_problems(findings)
    for use in findings.generic_uses:
        failures = use.signature.function.query((_failures, use.signature), _failures, use.signature).get()
        problems += [_at_use(use, signature, problem) for signature, problem in failures]
    return problems


def changes_receiver(method: Signature) -> bool:
    return method.function.query((_changes_receiver, method), _changes_receiver, method).get()


def _read_only_problems(findings: Findings) -> list[Problem]:
    return [
        read_only_problem(call.receiver, call.site, f"changed by `{call.signature.name}`")
        for call in findings.read_only_calls
        if changes_receiver(call.signature)
    ]


def _changes_receiver(method: Signature) -> bool:
    seen = {method}
    pending = [method]
    while pending and len(seen) <= MOST_SPECIALISATIONS:
        current = pending.pop()
        if current.template and current.type.is_vague:
            current = current.template
        checked = check_specialisation(current) if current.template else check_unit(current.function.unit)
        if current in checked.findings.receiver_changes:
            return True
        called = dict.fromkeys(callee for caller, callee in checked.findings.receiver_calls if caller == current)
        pending += [callee for callee in called if callee not in seen]
        seen.update(called)
    return False


def _failures(root: Signature) -> tuple[_Failure, ...]:
    """The errors that only this specialisation shows, or one that it needs."""
    failures: dict[object, _Failure] = {}
    seen = {root}
    chain: list[Iterator[Signature]] = [iter([root])]
    while chain:
        signature = next(chain[-1], None)
        if signature is None:
            chain.pop()
            continue
        if len(chain) > LONGEST_CHAIN or len(seen) > MOST_SPECIALISATIONS:
            return ((root, _endless_specialisation(root)),)
        findings = check_specialisation(signature).findings
        for problem in _new_errors(signature, findings):
            failures.setdefault((signature.function.unit, problem.start, problem.code), (signature, problem))
        needed = [one for one in dict.fromkeys(use.signature for use in findings.generic_uses) if one not in seen]
        seen.update(needed)
        chain.append(iter(needed))
    return tuple(failures.values())


def _new_errors(signature: Signature, findings: Findings) -> list[Problem]:
    errors = findings.errors + _read_only_problems(findings)
    if not errors:
        return errors
    template = check_unit(signature.function.unit).findings
    known = {(one.code, one.start) for one in (*template.problems, *_read_only_problems(template))}
    return [error for error in errors if (error.code, error.start) not in known]


def _endless_specialisation(root: Signature) -> Problem:
    name = root.function.name_syntax
    message = (
        f"it needs a chain of more than {LONGEST_CHAIN} specialisations, or more than {MOST_SPECIALISATIONS} in all"
    )
    return Problem(Code.LIMIT_EXCEEDED, name.start, name.end, message)


def _at_use(use: GenericUse, failing: Signature, problem: Problem) -> Problem:
    where = UnitSpan(failing.function.unit, problem.start, problem.end)
    return replace(
        problem,
        start=use.site.start,
        end=use.site.end,
        message=f"in `{failing}`: {problem.message}",
        label="required by this call",
        help="",
        related=((where, problem.message),),
    )
