"""Giving arguments to the overload that they choose, for calls, operators and `@assign` alike."""

from collections.abc import Sequence

from xero_core.diagnostics.codes import Code
from xero_core.sema.check.call_errors import report_ambiguity, report_misfit, report_no_overload, report_wrong_name
from xero_core.sema.check.changes import note_method_call
from xero_core.sema.check.checker import Checker
from xero_core.sema.check.coercion import coerce, lend_view, pass_argument
from xero_core.sema.check.defaults import default_argument, inferred_from_defaults
from xero_core.sema.model import typed, types
from xero_core.sema.model.outcomes import WithOutcomes
from xero_core.sema.model.places import referent_of
from xero_core.sema.model.symbols import Signature
from xero_core.sema.model.types import ERROR, BasePlaceholder, Type
from xero_core.sema.resolve.signatures import specialise
from xero_core.sema.resolve.written_types import LARGEST_TYPE, type_argument_count_message
from xero_core.sema.rules.conversions import can_take, implicit_rule
from xero_core.sema.rules.inference import Inference
from xero_core.sema.rules.overloads import (
    PLAIN,
    CallForm,
    agreed_result,
    best_overloads,
    infer,
    is_unknown,
    parameter_at,
    parameter_positions,
    positions_for,
)
from xero_core.sema.rules.type_rules import unmet_bounds
from xero_core.syntax import nodes


def call_overload(
    checker: Checker,
    node: nodes.Call,
    site: nodes.Node,
    candidates: tuple[Signature, ...],
    receiver: typed.Expression | None,
    expected: Type | None,
    before_dot: typed.Expression | None = None,
) -> typed.Call | typed.UnresolvedCall:
    """`before_dot` is the first argument of a library function that follows a dot."""
    arguments = check_arguments(checker, node, candidates, expected, before_dot)
    only = candidates[0]
    given = tuple([argument.resolved_type for argument in arguments])
    if given == only.parameters and len(candidates) == 1 and _is_plain(node, only):
        # Most calls are of this kind, and have nothing to choose, infer or convert.
        checker.require(only, site)
        if receiver is not None and only.receiver is not None:
            note_method_call(checker, only, receiver, site)
        for argument in arguments:
            lend_view(checker, argument)
        return typed.Call(node, only.result, only, receiver, tuple(arguments), candidates)
    names = names_given(node)
    is_plain = not (names or expected or before_dot)
    form = PLAIN if is_plain else CallForm(tuple([name.text for name in names]), expected, before_dot is not None)
    # The parser has reported a positional argument after a named one.
    is_ordered = not names or all(type(one) is nodes.NamedArgument for one in node.arguments[-len(names) :])
    signature = _choose(checker, site, candidates, arguments, names, form) if node.complete and is_ordered else None
    note_named_arguments(checker, names, (signature,) if signature else candidates)
    if signature is None:
        return unresolved_call(node, candidates, receiver, arguments, form)
    return make_call(checker, node, site, signature, receiver, arguments, candidates, form)


def names_given(call: nodes.Call) -> list[nodes.Name]:
    return [argument.name for argument in call.arguments if type(argument) is nodes.NamedArgument]


def note_named_arguments(checker: Checker, names: list[nodes.Name], candidates: Sequence[Signature]) -> None:
    for name in names:
        meant = [one for one in candidates if name.text in one.parameter_names]
        if len(meant) == 1:
            checker.findings.named_arguments.append((name, meant[0].function))


def check_arguments(
    checker: Checker,
    node: nodes.Call,
    candidates: tuple[Signature, ...],
    expected: Type | None,
    before_dot: typed.Expression | None = None,
) -> list[typed.Expression]:
    """With one overload, each parameter's type reaches into its argument, as far as it is known by then."""
    only = candidates[0] if len(candidates) == 1 else None
    inference = Inference.for_call(only, expected) if only and only.type_parameters else None
    arguments = [] if before_dot is None else [before_dot]
    if before_dot and only and inference:
        inference.offer(parameter_at(only.template or only, 0), before_dot)
    unsettled: dict[int, Type] = {}
    for written in node.arguments:
        position = len(arguments)
        if type(written) is nodes.NamedArgument:
            if only is not None:
                [named] = parameter_positions(only, [written.name.text])
                position = len(only.parameters) if named is None else named
            written = written.value
        if only is None or inference is None:
            arguments.append(checker.argument(written, expected_for(only, position) if only else None))
        else:
            declared = parameter_at(only.template or only, position)
            is_name = isinstance(written, (nodes.Name, nodes.Path))
            wanted = inference.expected_for(declared) or (inference.function_so_far(declared) if is_name else None)
            arguments.append(checker.argument(written, wanted))
            inference.offer(declared, arguments[-1])
            if wanted is None and isinstance(arguments[-1], WithOutcomes):
                unsettled[len(arguments) - 1] = declared
    if unsettled and only and inference:
        bindings = dict.fromkeys(only.type_parameters, types.UNDECIDED) | inference.bindings()
        for index, declared in unsettled.items():
            arguments[index] = _settled_late(checker, arguments[index], types.substitute(declared, bindings))
    return arguments


def check_stray_name(checker: Checker, node: nodes.NamedArgument, expected: Type | None) -> typed.Expression:
    if not isinstance(expected, BasePlaceholder):
        message = f"there is no parameter `{node.name.text}` here: only a declared function or method has named ones"
        checker.report(Code.UNDEFINED_NAME, node.name, message)
    return checker.expression(node.value, expected)


def expected_for(signature: Signature, position: int) -> Type | None:
    """The type that reaches into an argument of a function with one overload."""
    parameter = types.value_type(parameter_at(signature, position))
    is_open = parameter is types.ANY or (parameter.is_vague and bool(signature.type_parameters))
    return None if is_open else parameter


def with_type_arguments(
    checker: Checker, site: nodes.Node, candidates: tuple[Signature, ...], written: tuple[nodes.WrittenType, ...]
) -> tuple[Signature, ...]:
    """The overloads that take these type arguments, specialised for them. If there is none, that is reported."""
    arguments = checker.types.arguments(written)
    specialised = []
    violations = []
    for candidate in candidates:
        parameters = [parameter.type for parameter in candidate.function.type_parameters]
        if len(parameters) == len(arguments):
            bindings: dict[Type, Type] = dict(zip(parameters, arguments, strict=True))
            unmet = list(unmet_bounds(bindings))
            violations += unmet
            specialised += [] if unmet else [specialise(candidate, bindings)]
    if not specialised and violations:
        checker.findings.report_violations(violations[:1], site)
    elif not specialised and not any(map(types.has_error, arguments)):
        wanted = max(len(candidate.function.type_parameters) for candidate in candidates)
        message = type_argument_count_message(candidates[0].name, wanted, len(arguments))
        checker.report(Code.TYPE_ARGUMENT_COUNT, site, message)
    return tuple(specialised)


def make_call(
    checker: Checker,
    node: nodes.Node,
    site: nodes.Node,
    signature: Signature,
    receiver: typed.Expression | None,
    arguments: Sequence[typed.Expression],
    candidates: tuple[Signature, ...],
    form: CallForm = PLAIN,
) -> typed.Call:
    """The call of a chosen overload. `site` is the name or operator, where later findings about the call stand."""
    positions = positions_for(signature, len(arguments), form.names) or ()
    if signature.type_parameters:
        bindings = infer(signature, arguments, positions, form.expected)
        if not bindings.keys() >= set(signature.type_parameters):
            bindings = inferred_from_defaults(checker, node, signature, positions) | bindings
        owner = signature.function.owner
        infers_owner = owner is not None and signature.type_parameters[0] in owner.type.parts
        signature = _specialised(checker, site, signature, bindings, arguments)
        if owner and infers_owner:
            checker.types.admit_inferred(types.substitute(owner.type, dict(signature.bindings)), site, form.expected)
    checker.require(signature, site)
    passed = [
        checker.decided(one) if signature.is_c_extra(at) else pass_argument(checker, one, parameter_at(signature, at))
        for at, one in zip(positions, arguments, strict=False)
    ]
    if receiver is not None and signature.receiver is not None:
        note_method_call(checker, signature, receiver, site)
    call = typed.Call(node, signature.result, signature, receiver, tuple(passed), candidates)
    if signature.function.is_native and not form.names:
        if signature.function.native_facts.prints:
            for value in passed if receiver is None else [receiver]:
                checker.note_printed(value)
    elif form.names or _collects_variadic(signature) or len(passed) < len(signature.parameters):
        call.arguments, call.positions = _in_declared_order(checker, call, positions), positions
    return call


def unresolved_call(
    node: nodes.Node,
    candidates: tuple[Signature, ...],
    receiver: typed.Expression | None,
    arguments: Sequence[typed.Expression],
    form: CallForm = PLAIN,
) -> typed.UnresolvedCall:
    """If all the overloads have one result, the call has that, so that checking and completion can go on."""
    results = {one.result for one in candidates}
    is_open = any(one.type_parameters and one.result.is_vague for one in candidates)
    given = [argument.resolved_type for argument in arguments]
    is_dependent = any(map(is_unknown, arguments)) and not any(map(types.has_error, given))
    if len(results) == 1 and not is_open:
        result = results.pop()
    else:
        result = agreed_result(candidates, arguments, form) if is_dependent else ERROR
    return typed.UnresolvedCall(node, result, candidates, receiver, tuple(arguments))


def _settled_late(checker: Checker, argument: typed.Expression, parameter: Type) -> typed.Expression:
    """Lets the outcomes of an argument take a type that was not yet inferred when they were checked."""
    if types.is_undecided(parameter) or implicit_rule(argument, parameter) or not can_take(argument, parameter):
        return argument
    return coerce(checker, argument, parameter)


def _is_plain(node: nodes.Call, signature: Signature) -> bool:
    has_names = nodes.NamedArgument in map(type, node.arguments)
    return node.complete and not (
        has_names or signature.type_parameters or signature.variadic or signature.name == "@print"
    )


def _choose(
    checker: Checker,
    site: nodes.Node,
    candidates: tuple[Signature, ...],
    arguments: Sequence[typed.Expression],
    names: list[nodes.Name],
    form: CallForm,
) -> Signature | None:
    """The overload that the call means. If there is none, and the arguments are known, that has been reported."""
    best = best_overloads(candidates, arguments, form)
    if len(best) == 1:
        return best[0]
    if not all(candidate.function.syntax.header.complete for candidate in candidates):
        return None
    if best:
        report_ambiguity(checker, site, best, arguments)
    elif names and report_wrong_name(checker, candidates, names, len(arguments) - len(names)):
        return None
    elif len(candidates) == 1:
        report_misfit(checker, site, candidates[0], arguments, form)
    else:
        report_no_overload(checker, site, candidates, arguments)
    return None


def _specialised(
    checker: Checker,
    site: nodes.Node,
    template: Signature,
    bindings: dict[Type, Type],
    arguments: Sequence[typed.Expression],
) -> Signature:
    """The specialised signature. A type argument that was not inferred is reported, and becomes the error type."""
    unclear = [one for one in template.type_parameters if types.is_undecided(bindings.get(one, types.UNDECIDED))]
    undecided = [argument for argument in arguments if types.is_undecided(referent_of(argument).resolved_type)]
    if unclear and undecided:
        checker.decided(undecided[0])
    elif unclear and not any(map(is_unknown, arguments)):
        generic = template.function.owner if unclear[0] not in template.type_arguments else template.function
        advice = f"write it out, as in `{generic.name if generic else template.name}[=i32=]`"
        checker.report(Code.INCOMPLETE_TYPE, site, f"nothing says what `{unclear[0]}` is here", help=advice)
    elif any(bound.size > LARGEST_TYPE for bound in bindings.values()):
        checker.report(Code.LIMIT_EXCEEDED, site, f"a type here takes more than {LARGEST_TYPE} names to write")
        unclear = list(template.type_parameters)
    return specialise(template, bindings | dict.fromkeys(unclear, ERROR))


def _collects_variadic(signature: Signature) -> bool:
    """Whether its further arguments are passed as one array."""
    return signature.variadic is not None and not signature.function.is_c_variadic


def _in_declared_order(checker: Checker, call: typed.Call, positions: tuple[int, ...]) -> tuple[typed.Expression, ...]:
    signature = call.signature
    given = dict(zip(positions, call.arguments, strict=True))
    fixed = len(signature.parameters)
    arguments = [given.get(position) or default_argument(checker, call, position) for position in range(fixed)]
    if _collects_variadic(signature):
        rest = [one for position, one in zip(positions, call.arguments, strict=True) if position == fixed]
        end = call.syntax.end
        span = nodes.TextRange(rest[0].syntax.start, rest[-1].syntax.end) if rest else nodes.TextRange(end, end)
        arguments.append(typed.ArrayLiteral(span, signature.passed_types[-1], tuple(rest)))
    return tuple(arguments)
