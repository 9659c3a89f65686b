"""Checking one unit, or one specialisation of a generic function."""

from typing import Final, assert_never

from xero_core.sema.check.checker import Checker
from xero_core.sema.check.destructuring import check_global_destructuring
from xero_core.sema.check.functions import check_body, check_function, check_test
from xero_core.sema.check.initializers import check_initializer
from xero_core.sema.check.macros import check_macro_declaration
from xero_core.sema.check.module_values import check_constant
from xero_core.sema.check.type_declarations import check_type_alias, check_type_declaration
from xero_core.sema.model import typed
from xero_core.sema.model.modules import Unit
from xero_core.sema.model.queries import query
from xero_core.sema.model.scopes import Scope
from xero_core.sema.model.symbols import (
    Alias,
    Constant,
    Declared,
    Function,
    Global,
    Macro,
    ModuleValue,
    Signature,
    TopLevelSymbol,
    TypeAlias,
    TypeSymbol,
)
from xero_core.sema.resolve.findings import Findings, TypeNeed
from xero_core.sema.resolve.lookup import resolve_alias
from xero_core.sema.resolve.members import declaration_in
from xero_core.sema.resolve.signatures import read_signature, repeated_overload
from xero_core.syntax import nodes

_NAMED_SEPARATELY: Final[list[tuple[type[Declared], ...]]] = [
    (ModuleValue,),
    (TypeSymbol, TypeAlias),
    (Macro,),
    (Alias,),
]
"""Two declarations may have the same name unless they are in the same group."""


class CheckedUnit:
    """`roots` are a function's body, a type's method bodies, a statement, or a constant's initializer."""

    def __init__(self, roots: list[typed.Node], scope: Scope, findings: Findings, never_ends: bool = False) -> None:
        self.roots = roots
        self.scope = scope
        self.findings = findings
        self.never_ends = never_ends
        self._bodies: dict[Function, typed.Body] | None = None

    def body_of(self, function: Function) -> typed.Body:
        if self._bodies is None:
            self._bodies = {root.signature.function: root for root in self.roots if isinstance(root, typed.Body)}
        return self._bodies[function]


@query
def check_unit(unit: Unit) -> CheckedUnit:
    checker = Checker(unit)
    node = checker.item.node
    roots: list[typed.Node] = []
    if unit.symbol is not None:
        roots = _check_declaration(checker, unit.symbol)
    elif isinstance(node, nodes.UseGroup):
        _check_use_group(checker)
    elif isinstance(node, nodes.Destructuring):
        for symbol in unit.symbols:
            _report_if_repeated(checker, symbol)
        roots = [check_global_destructuring(checker, node)]
    elif isinstance(node, nodes.TestDeclaration):
        roots = [check_test(checker, node)]
    elif isinstance(node, nodes.BaseStatement):
        roots = [checker.statement(node)]
    return CheckedUnit(roots, checker.scope, checker.findings, never_ends=not checker.frame.is_reachable)


def check_specialisation(signature: Signature) -> CheckedUnit:
    keeper = query_owner_of(signature) or signature.function
    return keeper.query(signature, _check_specialisation, signature).get()


def body_of(signature: Signature) -> typed.Body:
    function = signature.function
    if signature.template is None and function.closure is not None and function.closure.body is not None:
        return function.closure.body
    checked = check_specialisation(signature) if signature.template else check_unit(function.unit)
    return checked.body_of(function)


def query_owner_of(specialised: Signature | TypeNeed) -> Declared | None:
    """A declaration of the user's that it involves, to keep answers about it: the built-ins outlive every project."""
    if isinstance(specialised, Signature) and not specialised.function.module.declares_builtins:
        return specialised.function
    given = [specialised.type] if isinstance(specialised, TypeNeed) else [bound for _, bound in specialised.bindings]
    return declaration_in(given)


def _check_specialisation(signature: Signature) -> CheckedUnit:
    function = signature.function
    # A scope of its own between the two keeps the specialisation out of the unit's scope tree.
    around = function.closure.scope if function.closure else None
    scope = Scope(function.syntax.start, function.syntax.end, around, around.closure if around else None)
    checker = Checker(function.unit, scope)
    if function.closure:
        checker.calls_as_written = function.closure.calls_through_bounds
    elif any(parameter.syntax.bound for parameter in function.type_scope()):
        checker.calls_as_written = check_unit(function.unit).findings.calls_through_bounds
    read_signature(function, checker.findings, dict(signature.bindings))
    return CheckedUnit([check_body(checker, signature)], scope, checker.findings)


def _check_use_group(checker: Checker) -> None:
    """Each member is a `use` of the whole path, but what they all find in the prefix counts once."""
    findings = checker.findings
    for alias in checker.unit.aliases:
        _check_declaration(checker, alias)
    findings.problems[:] = {
        (problem.code, problem.start, problem.end): problem for problem in findings.problems
    }.values()
    findings.named_symbols[:] = dict.fromkeys(findings.named_symbols)


def _check_declaration(checker: Checker, symbol: TopLevelSymbol) -> list[typed.Node]:
    if isinstance(symbol, Function):
        return [check_function(checker, symbol, repeated_overload(symbol, checker.module.names.find(symbol.name)))]

    _report_if_repeated(checker, symbol)
    match symbol:
        case TypeSymbol():
            return check_type_declaration(checker, symbol)
        case TypeAlias():
            check_type_alias(checker, symbol)
        case Macro():
            return check_macro_declaration(checker, symbol)
        case Constant():
            return check_constant(checker, symbol)
        case Global():
            assert isinstance(symbol.syntax, nodes.VariableDeclaration)
            declared_type, initializer = check_initializer(checker, symbol.syntax)
            return [typed.Declaration(symbol.syntax, symbol, declared_type, initializer)]
        case Alias():
            resolve_alias(symbol, checker.findings)
        case _:
            assert_never(symbol)
    return []


def _report_if_repeated(checker: Checker, symbol: TopLevelSymbol) -> None:
    namesakes = checker.module.names.find(symbol.name)
    kind = next(kinds for kinds in _NAMED_SEPARATELY if isinstance(symbol, kinds))
    first = next((other for other in namesakes if isinstance(other, kind)), symbol)
    if first is not symbol and not (isinstance(symbol, Global) and symbol.name == "_"):
        checker.findings.report_repeat(symbol.name_syntax, first)
