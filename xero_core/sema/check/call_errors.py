"""Saying why a call fits no overload, or several."""

from collections.abc import Sequence
from typing import Final

from xero_core.diagnostics.codes import Code
from xero_core.diagnostics.record import Located
from xero_core.sema.check.checker import Checker
from xero_core.sema.check.coercion import bind_reference, both_sides, coerce, mismatch, quotation
from xero_core.sema.check.externs import report_extra_argument
from xero_core.sema.model import typed, types
from xero_core.sema.model.places import is_place, referent_of
from xero_core.sema.model.symbols import Signature
from xero_core.sema.model.types import ReferenceType, Type
from xero_core.sema.resolve.suggestions import Choices
from xero_core.sema.rules.conversions import can_take, could_be_same, literal_fits
from xero_core.sema.rules.overloads import CallForm, infer, is_unknown, parameter_at, positions_for, rank_argument
from xero_core.sema.rules.type_rules import unmet_own_bounds
from xero_core.syntax import nodes

_MOST_LISTED: Final = 12

_Related = tuple[tuple[Located, str], ...]


def report_ambiguity(
    checker: Checker, site: nodes.Node, best: Sequence[Signature], arguments: Sequence[typed.Expression]
) -> None:
    if any(is_unknown(argument) for argument in arguments) or any(map(_has_unknown_parameter, best)):
        return
    message = f"`{_spell_arguments(arguments)}` fits several overloads of `{best[0].name}` equally well"
    checker.report(Code.AMBIGUOUS_CALL, site, message, help=_listing(best), related=_where(best))


def report_no_overload(
    checker: Checker, site: nodes.Node, candidates: Sequence[Signature], arguments: Sequence[typed.Expression]
) -> None:
    if not any(types.has_error(argument.resolved_type) for argument in arguments):
        message = f"no overload of `{candidates[0].name}` takes `{_spell_arguments(arguments)}`"
        advice = _listing(candidates)
        if any(
            literal_fits(argument, parameter) and argument.resolved_type is not parameter and not parameter.is_vague
            for one in candidates
            for argument, parameter in zip(arguments, one.parameters, strict=False)
        ):
            advice += "; among overloads a literal keeps its own type, so put it in a variable of the one that you mean"
        checker.report(Code.NO_MATCHING_OVERLOAD, site, message, help=advice, related=_where(candidates))


def report_wrong_name(
    checker: Checker, candidates: Sequence[Signature], names: Sequence[nodes.Name], positional_count: int
) -> bool:
    """Whether some argument's name is unknown or repeated, whichever overload is meant."""
    known = [name for one in candidates for name in one.parameter_names[: len(one.parameters)]]
    given = set.intersection(*[set(one.parameter_names[:positional_count]) for one in candidates])
    for name in names:
        if name.text not in known:
            is_variadic = any(name.text in one.parameter_names for one in candidates)
            advice = "a variadic parameter takes no name" if is_variadic else ""
            message = f"`{candidates[0].name}` has no parameter `{name.text}`"
            checker.report(Code.UNDEFINED_NAME, name, message, help=advice, related=_where(candidates))
            checker.findings.note_choices(name, Choices(lambda: known))
            return True
        if name.text in given:
            checker.report(Code.DUPLICATE_NAME, name, f"`{name.text}` is already given")
            return True
        given.add(name.text)
    return False


def report_misfit(
    checker: Checker, site: nodes.Node, signature: Signature, arguments: Sequence[typed.Expression], form: CallForm
) -> None:
    positions = positions_for(signature, len(arguments), form.names)
    if positions is None:
        _report_missing(checker, site, signature, len(arguments), form)
        return
    bindings = infer(signature, arguments, positions, form.expected)
    for position, argument in zip(positions, arguments, strict=True):
        if rank_argument(signature, position, argument, bindings) is None:
            if signature.is_c_extra(position):
                report_extra_argument(checker, argument)
                return
            parameter = parameter_at(signature, position)
            if signature.type_parameters:
                parameter = types.substitute(parameter_at(signature.template or signature, position), bindings)
            report_argument(checker, signature.name, f"`{signature.parameter_names[position]}`", parameter, argument)
            return
    checker.findings.report_violations(unmet_own_bounds(signature, bindings), site, _where([signature]))


def report_count(
    checker: Checker,
    site: nodes.Node,
    name: str,
    least: int,
    most: int | None,
    given: int,
    related: _Related = (),
    advice: str = "",
) -> None:
    """Report a call with the wrong number of arguments. `most` is None for a variadic function."""
    noun = "argument" if (least if most is None else most) == 1 else "arguments"
    if most is None:
        message = f"`{name}` takes at least {least} {noun}, but is given {given}"
    elif least == most:
        message = f"`{name}` takes {most} {noun}, but is given {given}"
    else:
        message = f"`{name}` takes {least} to {most} {noun}, but is given {given}"
    checker.report(Code.ARGUMENT_COUNT, site, message, help=advice, related=related)


def report_argument(checker: Checker, name: str, role: str, parameter: Type, argument: typed.Expression) -> None:
    """Says why the argument does not fit. It must say something, since the call is left unresolved."""
    value = referent_of(argument)
    if not isinstance(parameter, ReferenceType):
        # `coerce` has the better advice, but says nothing where it succeeds, as it does with a `T` that is left open.
        report = mismatch if can_take(value, parameter) else coerce
        report(checker, value, parameter)
    elif is_place(value) and could_be_same(parameter.referent, value.resolved_type) and value is argument:
        checker.report(
            Code.MISSING_REFERENCE,
            value.syntax,
            f"`{name}` takes {role} by reference",
            label=both_sides(parameter, value.resolved_type),
            help=f"write `&{quotation(checker, value.syntax)}`",
        )
    elif is_place(value):
        mismatch(checker, argument, parameter, "a reference needs a place of exactly its type")
    else:
        bind_reference(checker, argument, parameter)


def _report_missing(checker: Checker, site: nodes.Node, signature: Signature, count: int, form: CallForm) -> None:
    least, most = signature.required_count, len(signature.parameters)
    missing = [name for name in signature.parameter_names[count - len(form.names) : least] if name not in form.names]
    if form.names and missing:
        message = f"`{signature.name}` is given no " + " and no ".join(f"`{name}`" for name in missing)
        checker.report(Code.ARGUMENT_COUNT, site, message, related=_where([signature]))
        return
    if form.is_after_dot and least:
        least, most, count = least - 1, most - 1, count - 1
    report_count(checker, site, signature.name, least, None if signature.variadic else most, count, _where([signature]))


def _has_unknown_parameter(signature: Signature) -> bool:
    is_dependent = any(bound.is_vague for _, bound in signature.bindings)
    return is_dependent or any(map(types.has_error, signature.parameters))


def _spell_arguments(arguments: Sequence[typed.Expression]) -> str:
    return f"({', '.join(str(argument.resolved_type) for argument in arguments)})"


def _listing(candidates: Sequence[Signature]) -> str:
    listed = ", ".join(f"`{candidate}`" for candidate in candidates[:_MOST_LISTED])
    left_out = len(candidates) - _MOST_LISTED
    return f"the candidates are {listed}" + (f" and {left_out} more" if left_out > 0 else "")


def _where(candidates: Sequence[Signature]) -> _Related:
    return tuple((one.function, "declared here") for one in candidates[:_MOST_LISTED] if not one.function.is_native)
