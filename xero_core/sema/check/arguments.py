"""Matching arguments to overloads, for calls, operators and `@assign` alike."""

from collections.abc import Sequence

from xero_core.diagnostics.codes import Code
from xero_core.diagnostics.record import Located
from xero_core.sema import typed, types
from xero_core.sema.check.changes import note_method_call
from xero_core.sema.check.checker import Checker
from xero_core.sema.check.coercion import bind_reference, both_sides, coerce, lend_view, mismatch, quotation
from xero_core.sema.conversions import could_be_same
from xero_core.sema.findings import GenericUse
from xero_core.sema.overloads import best_overloads, infer, is_unknown, parameters_for, rank_argument, rank_for
from xero_core.sema.places import is_place, referent_of
from xero_core.sema.symbols import Signature
from xero_core.sema.types import ERROR, ReferenceType, Type
from xero_core.syntax import nodes


def expected_for(signature: Signature, position: int) -> Type | None:
    """The type that reaches into an argument of a function with one overload."""
    if position >= len(signature.parameters):
        return None if signature.variadic else ERROR
    parameter = types.value_type(signature.parameters[position])
    is_open = parameter is types.ANY or (parameter.is_vague and bool(signature.type_parameters))
    return None if is_open else parameter


def choose_overload(
    checker: Checker, site: nodes.Node, candidates: tuple[Signature, ...], arguments: Sequence[typed.Expression]
) -> Signature | None:
    """The overload that the call means. If there is none, and the arguments are known, that has been reported."""
    best = best_overloads(candidates, arguments)
    if len(best) == 1:
        return best[0]
    if not all(candidate.function.syntax.header.complete for candidate in candidates):
        return None
    if best:
        report_ambiguity(checker, site, best, arguments)
    elif len(candidates) == 1:
        _report_misfit(checker, site, candidates[0], arguments)
    elif not any(types.has_error(argument.resolved_type) for argument in arguments):
        message = f"no overload of `{candidates[0].name}` takes `{_spell_arguments(arguments)}`"
        checker.report(Code.NO_MATCHING_OVERLOAD, site, message, help=_listing(candidates), related=_where(candidates))
    return None


def report_ambiguity(
    checker: Checker, site: nodes.Node, best: Sequence[Signature], arguments: Sequence[typed.Expression]
) -> None:
    if any(is_unknown(argument) for argument in arguments) or any(map(_has_wrong_parameter, best)):
        return
    message = f"`{_spell_arguments(arguments)}` fits several overloads of `{best[0].name}` equally well"
    checker.report(Code.AMBIGUOUS_CALL, site, message, help=_listing(best), related=_where(best))


def make_call(
    checker: Checker,
    node: nodes.Node,
    site: nodes.Node,
    signature: Signature,
    receiver: typed.Expression | None,
    arguments: Sequence[typed.Expression],
    candidates: tuple[Signature, ...],
) -> typed.Call:
    """The call of a chosen overload. `site` is the name or operator, where later findings about the call stand."""
    if signature.type_parameters:
        arguments = [checker.decided(argument) for argument in arguments]
        signature = infer(signature, arguments)
        if not checker.frame.is_template and not signature.type.is_vague and not signature.function.is_native:
            checker.findings.generic_uses.append(GenericUse(signature, site))
    parameters = parameters_for(signature, len(arguments)) or ()
    passed = [pass_argument(checker, one, parameters[index]) for index, one in enumerate(arguments)]
    if receiver is not None and signature.receiver is not None:
        note_method_call(checker, signature, receiver, site)
    return typed.Call(node, signature.result, signature, receiver, tuple(passed), candidates)


def unresolved_call(
    node: nodes.Node,
    candidates: tuple[Signature, ...],
    receiver: typed.Expression | None,
    arguments: Sequence[typed.Expression],
) -> typed.UnresolvedCall:
    """If all the overloads have one result, the call has that, so that checking and completion can go on."""
    results = {candidate.result for candidate in candidates}
    given = [argument.resolved_type for argument in arguments]
    is_dependent = any(map(is_unknown, arguments)) and not any(map(types.has_error, given))
    result = results.pop() if len(results) == 1 else types.DEPENDENT if is_dependent else ERROR
    return typed.UnresolvedCall(node, result, candidates, receiver, tuple(arguments))


def pass_argument(checker: Checker, argument: typed.Expression, parameter: Type) -> typed.Expression:
    if isinstance(parameter, ReferenceType):
        return bind_reference(checker, argument, parameter)
    if parameter is types.ANY:
        return checker.decided(referent_of(argument))
    return lend_view(checker, coerce(checker, referent_of(argument), parameter))


def accepts_arguments(
    checker: Checker, site: nodes.Node, name: str, parameters: tuple[Type, ...], arguments: Sequence[typed.Expression]
) -> bool:
    """For a function value, which has a type but no declaration."""
    if len(parameters) != len(arguments):
        _report_count(checker, site, name, len(parameters), len(arguments), ())
        return False
    for position, (parameter, argument) in enumerate(zip(parameters, arguments, strict=True), 1):
        if rank_for(parameter, argument) is None:
            _report_argument(checker, name, f"argument {position}", parameter, argument)
            return False
    return True


def _report_misfit(
    checker: Checker, site: nodes.Node, signature: Signature, arguments: Sequence[typed.Expression]
) -> None:
    parameters = parameters_for(signature, len(arguments))
    if parameters is None:
        _report_count(checker, site, signature.name, len(signature.parameters), len(arguments), _where([signature]))
        return
    for name, parameter, argument in zip(signature.parameter_names, parameters, arguments, strict=False):
        if rank_argument(signature, parameter, argument) is None:
            _report_argument(checker, signature.name, f"`{name}`", parameter, argument)
            return


def _report_count(
    checker: Checker, site: nodes.Node, name: str, wanted: int, given: int, related: tuple[tuple[Located, str], ...]
) -> None:
    message = f"`{name}` takes {wanted} argument{'' if wanted == 1 else 's'}, but is given {given}"
    checker.report(Code.ARGUMENT_COUNT, site, message, related=related)


def _report_argument(checker: Checker, name: str, role: str, parameter: Type, argument: typed.Expression) -> None:
    value = referent_of(argument)
    if not isinstance(parameter, ReferenceType):
        if could_be_same(parameter, value.resolved_type):
            mismatch(checker, value, parameter)
        else:
            coerce(checker, value, parameter)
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


def _has_wrong_parameter(signature: Signature) -> bool:
    return any(map(types.has_error, signature.parameters))


def _spell_arguments(arguments: Sequence[typed.Expression]) -> str:
    return f"({', '.join(str(argument.resolved_type) for argument in arguments)})"


def _listing(candidates: Sequence[Signature]) -> str:
    return "the candidates are " + ", ".join(f"`{candidate}`" for candidate in candidates)


def _where(candidates: Sequence[Signature]) -> tuple[tuple[Located, str], ...]:
    return tuple((one.function, "declared here") for one in candidates if not one.function.is_native)
