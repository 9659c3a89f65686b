"""The errors of a body that depend on other declarations: on a specialisation, or on what a method does to `self`.

Bodies may call each other in cycles, so each question is one walk over bodies that were checked on their own.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from textwrap import shorten
from typing import Final, NamedTuple

from xero_core.diagnostics.codes import Code
from xero_core.diagnostics.record import Problem, facts_of
from xero_core.sema.analysis.receivers import read_only_problems
from xero_core.sema.check import check_specialisation, check_unit
from xero_core.sema.check.type_declarations import read_held_types
from xero_core.sema.check.units import query_owner_of
from xero_core.sema.model import types
from xero_core.sema.model.modules import Module, UnitSpan
from xero_core.sema.model.symbols import Declared, Signature
from xero_core.sema.model.types import BaseNominalType, Type
from xero_core.sema.resolve.findings import Findings, TypeNeed
from xero_core.sema.resolve.members import search_inside, special_methods
from xero_core.sema.resolve.reachable import Reachable
from xero_core.sema.resolve.suggestions import UnknownName
from xero_core.sema.resolve.written_types import TypeReader
from xero_core.sema.rules.type_rules import unmet_bounds, violations
from xero_core.syntax import nodes

LONGEST_CHAIN: Final = 100
MOST_SPECIALISATIONS: Final = 2_000
_LONGEST_SUBJECT: Final = 300

_Need = Signature | TypeNeed


class _Failure(NamedTuple):
    subject: Signature | Type
    declaration: Declared
    problem: Problem


class _Outcome(NamedTuple):
    """What a specialisation comes to, with all those that it needs."""

    failures: tuple[_Failure, ...]
    imports: tuple[Module, ...] = ()


def all_imports(findings: Findings) -> list[Module]:
    """With the library's modules that the specialisations use. Only they tell where `item.trim()` leads for a `T`."""
    return [*findings.imports, *[module for need, _ in _needs(findings) for module in _outcome_of(need).imports]]


def obligation_problems(findings: Findings) -> list[Problem]:
    if not (findings.generic_uses or findings.type_needs or findings.bounds or findings.read_only_calls):
        return []
    at_uses: dict[object, Problem] = {}
    for need, site in _needs(findings):
        if found := _outcome_of(need).failures:
            by_code: dict[Code, list[_Failure]] = {}
            for failure in found:
                by_code.setdefault(failure.problem.code, []).append(failure)
            for code, failures in by_code.items():
                # Several needs of one place may lead to the same failure.
                first = failures[0]
                at_uses[code, site.start, site.end, first.subject, first.problem.start] = _at_use(site, *failures)
    return [*dict.fromkeys(_own_problems(findings)), *at_uses.values()]


def _own_problems(findings: Findings) -> list[Problem]:
    own = Findings()
    for need, site in findings.type_needs:
        if not need.method:
            own.report_violations(violations(need.type), site)
    for bindings, site in findings.bounds:
        own.report_violations(unmet_bounds(bindings), site)
    return read_only_problems(findings) + own.problems


def _needs(findings: Findings) -> list[tuple[_Need, nodes.Node]]:
    of_types = [(need, site) for need, site in findings.type_needs if not need.type.is_vague]
    return [*findings.generic_uses, *of_types]


def _outcome_of(need: _Need) -> _Outcome:
    keeper = query_owner_of(need)
    return keeper.answer(_outcome, need) if keeper else _Outcome(())


def _outcome(root: _Need) -> _Outcome:
    """Its failures are the errors that show only in this specialisation, or in one that it needs."""
    imports: dict[Module, None] = {}
    failures: dict[object, _Failure] = {}
    given = [root.type] if isinstance(root, TypeNeed) else _given_to(root)
    # The types in its type arguments count as seen, since each was checked where it was written.
    seen: set[_Need] = {root, *[TypeNeed(part, "") for type in given for part in types.mentioned_in(type)]}
    count = 0
    chain: list[Iterator[_Need]] = [iter([root])]
    while chain:
        need = next(chain[-1], None)
        if need is None:
            chain.pop()
            continue
        count += 1
        found, needed = _examine(need)
        is_specialisation = isinstance(need, Signature) or bool(needed)
        if (is_specialisation and len(chain) > LONGEST_CHAIN) or count > MOST_SPECIALISATIONS:
            return _Outcome((_endless_specialisation(root, need),))
        if isinstance(need, Signature) and not any(unmet_bounds(dict(need.bindings))):
            imports |= dict.fromkeys(one for one in check_specialisation(need).findings.imports if one.is_library)
        for failure in found:
            if (
                isinstance(root, Signature)
                and root.function.module.is_library
                and failure.declaration.module.is_library
            ):
                failure = failure._replace(subject=root)  # The library's helpers mean nothing to its caller.
            failures.setdefault((failure.declaration.unit, failure.problem.start, failure.problem.code), failure)
        needed = [one for one in dict.fromkeys(needed) if one not in seen]
        seen.update(needed)
        chain.append(iter(needed))
    return _Outcome(tuple(failures.values()), tuple(imports))


def _given_to(signature: Signature) -> list[Type]:
    owner, bindings = signature.function.owner, dict(signature.bindings)
    return [*bindings.values(), *([types.substitute(owner.type, bindings)] if owner else [])]


def _examine(need: _Need) -> tuple[list[_Failure], list[_Need]]:
    """The errors of one specialisation, and the specialisations that it needs in turn."""
    if isinstance(need, Signature):
        if any(unmet_bounds(dict(need.bindings))):
            return [], []  # An unmet bound has been reported where the owner's type was made.
        return _beyond_template(need, need.function, check_specialisation(need).findings)
    type = need.type
    if need.method:
        return [], [*_SPECIALISATIONS_RUN[need.method].finds(type)]
    if not isinstance(type, BaseNominalType) or any(violations(type)):
        return [], []
    symbol = type.symbol
    symbol.unit.item.get()  # Depend on the item's text, since the problems have offsets into it.
    findings = Findings()
    read_held_types(
        symbol, TypeReader(symbol.module, findings, dict(zip(symbol.type_parameters, type.parts, strict=True)))
    )
    failures, needed = _beyond_template(type, symbol, findings)
    methods = special_methods(type)
    return failures, [*needed, *filter(None, (methods.copy, methods.release))]


def _beyond_template(
    subject: Signature | Type, declaration: Declared, findings: Findings
) -> tuple[list[_Failure], list[_Need]]:
    """The errors and needs in `findings` that the generic declaration does not have by itself."""
    template = check_unit(declaration.unit).findings
    errors = findings.errors + _own_problems(findings)
    known = {(one.code, one.start) for one in (*template.problems, *_own_problems(template))} if errors else set()
    failures = [_Failure(subject, declaration, one) for one in errors if (one.code, one.start) not in known]
    settled = {need for need, _ in template.type_needs}
    return failures, [need for need, _ in _needs(findings) if need not in settled]


def _specialisations_run(method_of: Callable[[Type], Signature | None]) -> Reachable[Type, Signature]:
    """A search for the specialisations of a special method that built-in code calls for a value and its parts."""

    def specialisation_of(type: Type) -> Signature | None:
        method = method_of(type)
        return method if method and method.template and not method.is_generic else None

    return search_inside(lambda type: method_of(type) is None, specialisation_of)


_SPECIALISATIONS_RUN: Final = {
    "@print": _specialisations_run(lambda type: special_methods(type).print),
    "@eq": _specialisations_run(lambda type: special_methods(type).equals),
}


def _endless_specialisation(root: _Need, last: _Need) -> _Failure:
    culprit = root if isinstance(root, Signature) or not root.method else last
    subject = culprit if isinstance(culprit, Signature) else culprit.type
    declaration = subject.function if isinstance(subject, Signature) else query_owner_of(culprit)
    assert declaration is not None
    name = declaration.name_syntax
    message = (
        f"it needs a chain of more than {LONGEST_CHAIN} specialisations, or more than {MOST_SPECIALISATIONS} in all"
    )
    return _Failure(subject, declaration, Problem(Code.LIMIT_EXCEEDED, name.start, name.end, message))


def _at_use(site: nodes.Node, failure: _Failure, *alike: _Failure) -> Problem:
    """One error at `site` for failures with one code, since a wrong type argument often breaks several places."""
    problem = failure.problem
    first, *others = [
        (UnitSpan(one.declaration.unit, one.problem.start, one.problem.end), one.problem.message)
        for one in (failure, *alike)
    ]
    return replace(
        problem,
        start=site.start,
        end=site.end,
        message=f"in `{shorten(str(failure.subject), _LONGEST_SUBJECT, placeholder=' ...')}`: {problem.message}",
        label="required by this call" if isinstance(failure.subject, Signature) else "required by this use",
        help="",
        related=(first, *problem.related, *others),
        # An unknown name still needs its guess. The other facts hold only for the place in the body.
        facts=tuple(facts_of(problem.facts, UnknownName)),
    )
