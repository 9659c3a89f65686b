"""Names and paths as values, and the captures that using a local from an inner function makes."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from xero_core.diagnostics.codes import Code
from xero_core.sema.check.arguments import with_type_arguments
from xero_core.sema.check.checker import Checker
from xero_core.sema.check.enum_advice import bare_variant_advice
from xero_core.sema.check.module_values import constant_definition, global_type, is_being_inferred
from xero_core.sema.check.paths import Resolved, WrittenPath, resolve
from xero_core.sema.check.variants import check_variant
from xero_core.sema.model import typed, types
from xero_core.sema.model.expansion import ExpandedName, Expansion
from xero_core.sema.model.modules import Unit
from xero_core.sema.model.scopes import Scope
from xero_core.sema.model.symbols import Constant, Function, Global, Local, LocalKind, Macro, ModuleValue, Signature
from xero_core.sema.model.types import ERROR, ReferenceType, Type
from xero_core.sema.resolve.lookup import (
    Meaning,
    is_already_reported,
    nearest,
    not_found_message,
    note_use,
    suggest_namesakes,
)
from xero_core.sema.resolve.members import static_methods
from xero_core.sema.resolve.prelude import Prelude
from xero_core.sema.resolve.signatures import overloads_of
from xero_core.sema.rules.conversions import could_be_same
from xero_core.sema.rules.overload_index import plausible_overloads
from xero_core.syntax import nodes


class Overloads:
    """The functions that a name stands for. Each inner one comes with the local that holds it."""

    def __init__(self, signatures: tuple[Signature, ...], holders: list[Local], scope: Scope | None) -> None:
        self.signatures = signatures
        self._holders = holders
        self._scope = scope

    def holder_of(self, checker: Checker, signature: Signature, site: nodes.Node) -> typed.LocalUse | None:
        if self._scope is None:
            return None
        local = next(holder for holder in self._holders if holder.function is signature.function)
        return use_local(checker, site, local, self._scope)


def check_name(checker: Checker, node: WrittenPath, expected: Type | None) -> typed.Expression:
    checker.expect(node, expected)
    if isinstance(node, nodes.Name) and (found := checker.scope.variable_named(node)):
        return use_local(checker, node, found[0], found[1])
    resolved = resolve(checker, node)
    if not resolved.type_arguments and (value := find_module_value(checker, resolved)):
        return use_module_value(checker, node, value[0], value[1])
    if resolved.meanings and resolved.meanings[0].variant:
        return check_variant(checker, node, resolved, expected)
    if overloads := find_functions(checker, resolved):
        return _function_value(checker, node, overloads, expected)
    report_undefined(checker, resolved, "name", expected)
    return typed.Unresolved(node, resolved.unknown)


def use_local(checker: Checker, site: nodes.Node, local: Local, scope: Scope) -> typed.LocalUse:
    local.is_used = True
    if scope.closure is not checker.scope.closure:
        local = _as_seen_from(checker, checker.scope.closure, local, scope.closure)
    type = local.type
    return typed.LocalUse(site, type.referent if isinstance(type, ReferenceType) else type, local)


def find_module_value(checker: Checker, resolved: Resolved) -> tuple[ModuleValue, Meaning] | None:
    return nearest_value(resolved.meanings, lambda variable: _is_visible(checker, resolved.name, variable))


def nearest_value(
    meanings: Iterable[Meaning], is_visible: Callable[[Global], bool]
) -> tuple[ModuleValue, Meaning] | None:
    """The variable or constant that a name means outside local scopes, with the place that has it."""
    for meaning in meanings:
        for value in reversed(meaning.values):
            if isinstance(value, Global) and is_visible(value):
                return value, meaning
        for value in meaning.values:
            if isinstance(value, Constant):
                return value, meaning
    return None


def is_global_visible(variable: Global, user: Unit) -> bool:
    """A top-level variable is visible below its declaration, and in the function literal that initializes it."""
    if variable.unit is user:
        return variable.function_literal is not None
    return variable.module is user.module and variable.unit.order < user.order


def can_use_global(type: Type, user: Signature | None) -> bool:
    """A top-level view or reference is for top-level statements alone, which have no signature."""
    return user is None or not types.is_reference_or_view(type)


def use_module_value(checker: Checker, site: nodes.Node, value: ModuleValue, meaning: Meaning) -> typed.Expression:
    note_use(meaning, checker.findings)
    if isinstance(value, Constant):
        checker.findings.used_symbols.add(value)
        definition = constant_definition(value)
        checker.constant_uses.append(typed.ConstantUse(site, definition.type, value, definition.value))
        return checker.constant_uses[-1]
    assert isinstance(value, Global)
    if is_being_inferred(checker, value):
        message = f"the type of `{value.name}` is not known inside its own `=>` function"
        advice = f"write its whole type, as in `{value.name}: fn(i32) -> i32 = ...`"
        checker.report(Code.INCOMPLETE_TYPE, site, message, help=advice)
        return typed.GlobalUse(site, ERROR, value)
    type = ERROR if checker.computes_constant else global_type(value)
    if not can_use_global(type, checker.frame.signature):
        kind = "view" if types.is_view(type) else "reference"
        checker.report(
            Code.BORROW_ESCAPES,
            site,
            f"`{value.name}` is a top-level {kind}, so a function cannot use it",
            help="pass it as an argument",
            related=((value, "declared here"),),
        )
        type = ERROR
    return typed.GlobalUse(site, types.value_type(type), value)


def find_functions(checker: Checker, resolved: Resolved) -> Overloads | None:
    """The functions that the path names. If none takes the written type arguments, that is reported."""
    overloads = _declared_functions(checker, resolved)
    if overloads and overloads.signatures and resolved.type_arguments:
        overloads.signatures = with_type_arguments(
            checker, resolved.name, overloads.signatures, resolved.type_arguments
        )
    return overloads


def _declared_functions(checker: Checker, resolved: Resolved) -> Overloads | None:
    if (name := resolved.local_name) and (found := checker.scope.functions_named(name)):
        holders, scope = found
        return Overloads(overloads_of([holder.function for holder in holders if holder.function]), holders, scope)
    meaning = nearest(resolved.meanings, "functions")
    if not (functions := meaning.functions):
        return None
    note_use(meaning, checker.findings)
    if checker.frame.is_template or len(functions) == 1:  # Each specialisation makes its own choice.
        checker.findings.used_symbols.update(functions)
    if meaning.owner is not None:
        return Overloads(static_methods(resolved.owner_of(checker, meaning), functions[0].name), [], None)
    if functions[0].name == "main" and functions[0].module is checker.module:
        checker.findings.names_main = True
    return Overloads(overloads_of(functions), [], None)


def report_undefined(checker: Checker, resolved: Resolved, kind: str, expected: Type | None) -> None:
    node, name, meanings = resolved.path, resolved.name, resolved.meanings
    with checker.findings.unreported():
        checker.types.arguments(resolved.type_arguments)
    if is_already_reported(meanings, checker.findings):
        return
    later = [value for meaning in meanings for value in meaning.values]
    is_variable = later or (resolved.local_name and checker.scope.variable_named(name))
    if resolved.type_arguments and is_variable:
        checker.report(Code.TYPE_ARGUMENT_COUNT, name, f"`{name.text}` is a value, and takes no type arguments")
        return
    if later:
        advice = "a top-level variable is visible only in its own file, below its declaration"
    elif isinstance(node, nodes.Name) and (as_variant := bare_variant_advice(name.text, expected)):
        advice = as_variant
    elif name.text == "_":
        advice = "`_` holds no value; discard one with `_ := value;`"
    elif any(meaning.type or meaning.module for meaning in meanings):
        advice = f"`{name.text}` is a {'type' if any(meaning.type for meaning in meanings) else 'module'}, not a value"
    elif any(meaning.macro for meaning in meanings):
        advice = f"`{name.text}` is a macro; call it as `{name.text}!(...)`"
    elif isinstance(node, ExpandedName):
        advice = "a macro's body sees its parameters and the names around its declaration, not those of its caller"
    else:
        advice = ""
    related = tuple((value, "declared here") for value in later[:1])
    checker.report(Code.UNDEFINED_NAME, name, not_found_message(kind, node), help=advice, related=related)
    nearby = partial(_names_around, checker.prelude, checker.scope, node.start)
    suggest_namesakes(checker.module, node, checker.findings, Function, ModuleValue, nearby=nearby)


def _names_around(prelude: Prelude, scope: Scope, offset: int) -> Iterator[str]:
    yield from (*prelude.names_of(Function), "true", "false")
    yield from (local.name for local in scope.visible_locals(offset))


def _is_visible(checker: Checker, name: nodes.Name, variable: Global) -> bool:
    user = checker.unit
    if isinstance(name, ExpandedName):
        source = name.expansion.source
        user = _unit_of_default(checker, name.expansion) or user
        if user not in user.module.statement_units:
            user = source.unit
        elif variable.unit.order > source.unit.order:
            return False
    return is_global_visible(variable, user)


def _unit_of_default(checker: Checker, expansion: Expansion) -> Unit | None:
    """Where the default argument is declared that the expansion is, or that has led to it through macros."""
    while isinstance(expansion.source, Macro):
        origin = checker.findings.origins.get(expansion.call)
        if origin is None:
            return None
        expansion = origin.expansion
    return expansion.source.unit


def _as_seen_from(checker: Checker, closure: typed.Closure | None, local: Local, home: typed.Closure | None) -> Local:
    """The local as `closure` has it. Each function between the local's own and this one captures it in turn."""
    if closure is home or closure is None:
        return local
    if local.function is not None and local.function.closure is closure and closure.own_local is not None:
        return closure.own_local
    outer = _as_seen_from(checker, closure.scope.closure, local, home)
    if outer not in closure.copies:
        copy = Local(outer.unit, outer.syntax, outer.name_syntax, LocalKind.CAPTURE, types.value_type(outer.type))
        copy.captured, copy.function, copy.value, copy.is_length = outer, outer.function, outer.value, outer.is_length
        closure.copies[outer] = copy
    checker.capture_uses.append(closure.copies[outer])
    return closure.copies[outer]


def _function_value(
    checker: Checker, node: nodes.Node, overloads: Overloads, expected: Type | None
) -> typed.Expression:
    candidates = overloads.signatures
    if not candidates:
        return typed.Unresolved(node, ERROR)
    fitting = list(candidates) if len(candidates) == 1 else []
    if not fitting and isinstance(expected, types.FunctionType):
        plausible = plausible_overloads(candidates, expected.parameters)
        fitting = [signature for signature in plausible if signature.type is expected and not signature.variadic]
    if not fitting and expected is not None and types.is_undecided(expected):
        possible = [signature for signature in candidates if could_be_same(signature.type, expected)]
        fitting, expected = (possible, expected) if len(possible) == 1 else ([], None)
    if not fitting:
        if expected is None or not expected.is_vague:
            _report_unclear_overload(checker, node, candidates, expected)
        return typed.UnresolvedCall(node, ERROR, candidates, None, ())

    signature = fitting[0]
    if signature.type_parameters or signature.variadic or types.ANY in signature.parameters:
        is_variadic = signature.function.is_c_variadic or signature.variadic not in (None, types.ANY)
        kind = "variadic" if is_variadic else "generic"
        message = f"`{signature.name}` is {kind}, so it cannot be used as a value"
        advice = "write its type arguments, or " if signature.function.type_parameters else ""
        checker.report(Code.INCOMPLETE_TYPE, node, message, help=advice + "wrap the call in a function literal")
        return typed.UnresolvedCall(node, ERROR, candidates, None, ())
    if signature.template is not None and signature.function.closure is not None:
        message = f"`{signature.name}` is a generic inner function, so it can only be called"
        checker.report(Code.INCOMPLETE_TYPE, node, message, help="wrap the call in a function literal")
        return typed.UnresolvedCall(node, ERROR, candidates, None, ())
    checker.require(signature, node)
    type = signature.type if signature.function.syntax.header.complete else ERROR
    return overloads.holder_of(checker, signature, node) or typed.FunctionUse(node, type, signature)


def _report_unclear_overload(
    checker: Checker, node: nodes.Node, candidates: tuple[Signature, ...], expected: Type | None
) -> None:
    name = candidates[0].name
    related = tuple((signature.function, f"`{signature}`") for signature in candidates)
    if expected is None:
        message = f"`{name}` is overloaded, and nothing says which one is meant"
        checker.report(Code.AMBIGUOUS_CALL, node, message, help="wrap the call in a function literal", related=related)
    else:
        checker.report(Code.TYPE_MISMATCH, node, f"no overload of `{name}` has the type `{expected}`", related=related)
