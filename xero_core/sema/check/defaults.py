"""Default arguments, of which each call checks its own copy."""

from dataclasses import replace

from xero_core.diagnostics.codes import Code
from xero_core.sema.check.checker import Checker, Frame
from xero_core.sema.check.coercion import pass_argument
from xero_core.sema.check.expansions import check_expansion
from xero_core.sema.model import typed, types
from xero_core.sema.model.expansion import Expansion
from xero_core.sema.model.symbols import Function, Signature
from xero_core.sema.model.types import ERROR, Type
from xero_core.sema.resolve.findings import Findings
from xero_core.sema.resolve.signatures import signature_of
from xero_core.sema.rules.overloads import infer, is_wrong, parameter_at
from xero_core.syntax import nodes


def default_argument(checker: Checker, call: typed.Call, position: int) -> typed.Expression:
    signature = call.signature
    function, parameter = signature.function, signature.parameters[position]
    if function.syntax.header.parameters[position].default is None or checker.wants_only_type:
        return typed.Unresolved(call.syntax, ERROR)
    if checker.is_in_declared_default and not signature.bindings:
        # Its own declaration answers for it, and a chain of defaults can double at each link.
        return typed.Unresolved(nodes.TextRange(call.syntax.end, call.syntax.end), parameter)

    problems = checker.findings.problems
    first = len(problems)
    expansion = Expansion(function, call.syntax, function.type_scope(dict(signature.bindings)))
    value = _check_copy(checker, expansion, position, parameter)
    # The declaration reports what is wrong with any type arguments. Only the rest belongs to the call.
    if found := problems[first:]:
        declared = _as_written(checker, function, call.syntax, position).problems if signature.bindings else found
        repeated = {problem.code for problem in declared} - {Code.LIMIT_EXCEEDED}
        # Help and fixes would quote and rewrite the call, which is not the text that they are about.
        problems[first:] = [replace(one, help="", facts=()) for one in found if one.code not in repeated]
    return value or typed.Unresolved(call.syntax, ERROR)


def inferred_from_defaults(
    checker: Checker, call: nodes.Node, signature: Signature, given: tuple[int, ...]
) -> dict[Type, Type]:
    """The type arguments that the defaults imply. Their errors are left to the check against the final types."""
    function, problems = signature.function, checker.findings.problems
    first_problem = len(problems)
    scope = function.type_scope(dict.fromkeys(signature.type_parameters, ERROR) | dict(signature.bindings))
    defaults = {}
    for position, parameter in enumerate(function.syntax.header.parameters):
        if parameter.default and position not in given and parameter_at(signature, position).is_vague:
            value = _check_copy(checker, Expansion(function, call, scope), position, None)
            is_reported = value and is_wrong(value) and _as_written(checker, function, call, position).errors
            if value and (is_reported or not value.resolved_type.is_vague):
                defaults[position] = value
    del problems[first_problem:]
    return infer(signature, list(defaults.values()), list(defaults), None)


def _check_copy(
    checker: Checker, expansion: Expansion, position: int, parameter: Type | None
) -> typed.Expression | None:
    """Its calls go by the bounds of the function that has the default, and not by those of the caller."""
    function, outer = expansion.source, checker.calls_as_written
    assert isinstance(function, Function)
    checker.calls_as_written = {}
    if any(one.syntax.bound for one in expansion.type_scope):
        checker.calls_as_written = _as_written(checker, function, expansion.call, position).calls_through_bounds
    with checker.aside(is_in_default=True):
        value = _expand(checker, expansion, function.syntax.header.parameters[position], parameter)
    checker.calls_as_written = outer
    return value


def _as_written(caller: Checker, function: Function, call: nodes.Node, position: int) -> Findings:
    """What the declaration finds in a generic default. It is checked anew, as no body may ask for another's check."""
    if caller.wants_only_type and caller.is_in_declared_default:
        return Findings()  # The caller is such a check itself, and the default may call its own function.
    signature = signature_of(function)
    checker = Checker(caller.unit, computes_constant=caller.computes_constant, wants_only_type=True)
    checker.is_in_declared_default = True
    checker.frame = Frame(signature, is_template=True, is_in_default=True)
    expansion = Expansion(function, call, {one: one.type for one in function.type_scope()})
    _expand(checker, expansion, function.syntax.header.parameters[position], signature.parameters[position])
    return checker.findings


def _expand(
    checker: Checker, expansion: Expansion, written: nodes.Parameter, parameter: Type | None
) -> typed.Expression | None:
    def check(copy: nodes.Expression) -> typed.Expression:
        if parameter is None:
            return checker.argument(copy)
        return pass_argument(checker, checker.argument(copy, types.value_type(parameter)), parameter)

    assert written.default is not None
    return check_expansion(checker, expansion, written.default, {}, check)
