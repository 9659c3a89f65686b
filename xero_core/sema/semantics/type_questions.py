"""Questions about types that are asked without a value or a call in hand."""

from collections.abc import Container

from xero_core.sema.check import check_unit
from xero_core.sema.model import typed, types
from xero_core.sema.model.modules import Unit
from xero_core.sema.model.symbols import Signature, TypeAlias, TypeParameter, TypeSymbol
from xero_core.sema.model.types import Type
from xero_core.sema.resolve.members import all_methods, is_withheld
from xero_core.sema.resolve.prelude import Prelude, type_named_by
from xero_core.sema.resolve.written_types import alias_target
from xero_core.sema.rules.conversions import complete, explicit_rule, implicit_rule
from xero_core.syntax import nodes

_SAMPLES = (types.I32, types.F64, types.parametric(types.Constructor.POINTER, (types.DEPENDENT,)))
"""Between them, values of these types reach every built-in type that a conversion can be written to."""


def expected_type(unit: Unit, starts: Container[int]) -> Type | None:
    """What the checker wanted of the name, path, member, call or absent expression at one of these offsets."""
    noted = check_unit(unit).findings.expected_types
    return next((type for node, type in noted.items() if node.start in starts and type is not types.ERROR), None)


def type_named(symbol: TypeSymbol | TypeAlias | TypeParameter) -> Type:
    """What the name of a type stands for when no arguments follow it."""
    if isinstance(symbol, TypeParameter):
        return symbol.type
    return alias_target(symbol) if isinstance(symbol, TypeAlias) else type_named_by(symbol)


def converts_implicitly(source: Type, target: Type) -> bool:
    """Whether any value of `source` can be given to `target`, and not only a literal or a length."""
    return implicit_rule(_value_of(source), target) is not None


def is_conversion_target(type: Type) -> bool:
    """Whether `type(x)` can convert a number or a pointer of another type."""
    targets = [(sample, complete(type, sample)) for sample in _SAMPLES if sample is not type]
    return type is not types.ERROR and any(target and explicit_rule(_value_of(one), target) for one, target in targets)


def callable_methods(prelude: Prelude, type: Type) -> list[Signature]:
    """Each overload of each method that can be called on a value of the type."""
    return [method for method in all_methods(prelude, type) if not is_withheld(type, method.name)]


def _value_of(type: Type) -> typed.Expression:
    return typed.Unresolved(nodes.TextRange(0, 0), type)
