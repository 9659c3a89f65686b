"""From a written type to a `Type`, with the rules for where references, views and bare types may stand.

What a generic type asks of its arguments depends on their members, which may be being read. So each use is only noted
here, and `obligations.py` holds it to `type_rules.py`.
"""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import Final, assert_never

from xero_core.diagnostics.codes import Code
from xero_core.sema.model import types
from xero_core.sema.model.expansion import ExpandedName, key_of
from xero_core.sema.model.modules import Module
from xero_core.sema.model.queries import CycleError, query
from xero_core.sema.model.symbols import Constant, Generic, TypeAlias, TypeParameter, TypeScope, TypeSymbol
from xero_core.sema.model.types import ERROR, NONE, BareType, Constructor, ReferenceType, TraitType, Type
from xero_core.sema.resolve.findings import Findings
from xero_core.sema.resolve.lookup import (
    is_already_reported,
    meanings_of,
    nearest,
    not_found_message,
    note_use,
    suggest_namesakes,
)
from xero_core.sema.resolve.prelude import type_named_by
from xero_core.syntax import nodes

LARGEST_TYPE: Final = 10_000
"""The most names that a type may take to write. There is a limit because each line could double a type."""

_MAY_BE_BARE: Final = (Constructor.ARRAY, Constructor.ARRAYVIEW, Constructor.RANGE, Constructor.FUNCTION)


NamesLocal = Callable[[nodes.Name], bool]
"""Inside a body: whether a name is that of a local variable or constant."""


class TypeRole(Enum):
    """What a written type is for, which limits the types that it may be."""

    VALUE = auto()
    """The type of a variable or a parameter."""
    STORED = auto()
    """The type of what is kept in another value: a field, a payload or a type argument."""
    RESULT = auto()
    BOUND = auto()

    def allows(self, type: Type) -> bool:
        if self is TypeRole.VALUE:
            return _has_values(type)
        if self is TypeRole.STORED:
            return _can_be_stored(type)
        return isinstance(type, TraitType) if self is TypeRole.BOUND else _can_be_result(type)


def _has_values(type: Type) -> bool:
    return types.value_type(type) is not NONE


def _can_be_stored(type: Type) -> bool:
    is_bare_view = type.is_vague and types.constructor_of(type) is Constructor.ARRAYVIEW
    return not (type is NONE or is_bare_view or types.is_reference_or_view(type))


def _can_be_result(type: Type) -> bool:
    return not isinstance(type, ReferenceType)


class TypeReader:
    def __init__(
        self, module: Module, findings: Findings, scope: TypeScope | None = None, names_local: NamesLocal | None = None
    ) -> None:
        self._module = module
        self._findings = findings
        self.scope = scope or {}
        self._names_local = names_local

    @staticmethod
    def inside(symbol: TypeSymbol | TypeAlias, findings: Findings) -> "TypeReader":
        return TypeReader(symbol.module, findings, {one: one.type for one in symbol.type_parameters})

    def variable(self, node: nodes.WrittenType) -> Type:
        """The type of a variable, which may be bare at any depth: `array[=array=]`."""
        return self._value(node)

    def parameter(self, node: nodes.WrittenType) -> Type:
        """The type of a parameter, which may be bare only as a whole: `array`."""
        type = self._value(node)
        return type if not type.is_vague or isinstance(types.value_type(type), BareType) else self._complete(node, type)

    def result(self, node: nodes.WrittenType) -> Type:
        return self._without_reference(node, "a function cannot return a reference", "return the value, or a view")

    def aliased(self, node: nodes.WrittenType) -> Type:
        return self._without_reference(node, "an alias cannot be a reference", "write the `&` where the alias is used")

    def field(self, node: nodes.WrittenType, role: str = "a field") -> Type:
        """The type of a field, or of anything else that is kept in another value."""
        return self._complete(node, self._stored(node, role))

    def arguments(self, written: tuple[nodes.WrittenType, ...]) -> tuple[Type, ...]:
        """The type arguments of a function."""
        return tuple([self.field(node, "a type argument") for node in written])

    def bound(self, node: nodes.WrittenType) -> TraitType | None:
        type = self._read(node)
        if not TypeRole.BOUND.allows(type) and not types.has_error(type):
            self._findings.report(Code.TYPE_MISMATCH, node, f"a bound is a trait, and `{type}` is none")
        return type if isinstance(type, TraitType) else None

    def declare_parameters(self, owner: Generic) -> None:
        seen: dict[str, TypeParameter] = {}
        for parameter in owner.type_parameters:
            if (first := seen.setdefault(parameter.name, parameter)) is not parameter and parameter.name:
                self._findings.report_repeat(parameter.name_syntax, first)
            if parameter.syntax.bound:
                self.bound(parameter.syntax.bound)

    def named(self, path: nodes.Name | nodes.Path, arguments: tuple[nodes.WrittenType, ...], site: nodes.Node) -> Type:
        """The type that the path and arguments name. It is bare if it is generic and has no arguments."""
        parameter = self.parameter_named(path) if self.scope or type(path) is ExpandedName else None
        if parameter is not None:
            return self._with_arguments(parameter, arguments, site)
        symbol = self.symbol(path)
        if type(symbol) is TypeSymbol and not arguments:
            return type_named_by(symbol, self._module)
        return self.named_by(symbol, arguments, site)

    def named_by(
        self, symbol: TypeSymbol | TypeAlias | None, arguments: tuple[nodes.WrittenType, ...], site: nodes.Node
    ) -> Type:
        if isinstance(symbol, TypeAlias):
            return self._through_alias(symbol, arguments, site)
        named = type_named_by(symbol, self._module) if symbol else ERROR
        return self._with_arguments(named, arguments, site) if arguments else named

    def parameter_named(self, name: nodes.Name | nodes.Path) -> Type | None:
        """What a type parameter in scope stands for."""
        if not isinstance(name, nodes.Name) or not (self.scope or isinstance(name, ExpandedName)):
            return None
        key = key_of(name)
        found = [pair for pair in self.scope.items() if key_of(pair[0].name_syntax) == key]
        if not found and isinstance(name, ExpandedName):
            found = [pair for pair in name.expansion.type_scope.items() if pair[0].name == name.text]
        if not found or not name.text:
            return None
        self._findings.named_symbols.append((name, found[-1][0]))
        return found[-1][1]

    def symbol(self, path: nodes.Name | nodes.Path) -> TypeSymbol | TypeAlias | None:
        """The declaration that `path` names; None, once reported, if there is none."""
        name = path if type(path) is nodes.Name else nodes.segments(path)[-1]
        meanings = meanings_of(self._module, path, self._findings)
        meaning = nearest(meanings, "type")
        if meaning.type is not None:
            note_use(meaning, self._findings)
            self._findings.named_symbols.append((name, meaning.type))
            return meaning.type
        if not is_already_reported(meanings, self._findings):
            self._findings.report(Code.UNDEFINED_TYPE, name, not_found_message("type", path))
            nearby = partial(_types_around, self._module, self.scope)
            suggest_namesakes(self._module, path, self._findings, TypeSymbol, TypeAlias, nearby=nearby)
        return None

    def admit(self, type: Type, site: nodes.Node) -> Type:
        """Checks the size of a type that was just given arguments, and notes it so that its bounds are checked."""
        if type.size > LARGEST_TYPE:
            self._findings.report(Code.LIMIT_EXCEEDED, site, f"this type takes more than {LARGEST_TYPE} names to write")
            return ERROR
        if not (types.is_array(type) or isinstance(type, types.FunctionType)):
            self._findings.note_type(type, site)
        return type

    def admit_inferred(self, type: Type, site: nodes.Node, expected: Type | None) -> Type:
        """Like `admit`, but skips the expected type, which was admitted where it was written."""
        return type if type is expected else self.admit(type, site)

    def _value(self, node: nodes.WrittenType) -> Type:
        type = self._read(node)
        if _has_values(type):
            return type
        self._findings.report(Code.NONE_VALUE, node, "`none` has no values; it is only a function's result")
        return ERROR

    def _stored(self, node: nodes.WrittenType, role: str) -> Type:
        type = self._value(node)
        if _can_be_stored(type):
            return type
        message = f"{role} cannot be a {'reference' if isinstance(type, ReferenceType) else 'view'}"
        self._findings.report(Code.BORROW_ESCAPES, node, message, label="it could outlive what it looks at")
        return ERROR

    def _without_reference(self, node: nodes.WrittenType, message: str, advice: str) -> Type:
        type = self._read(node)
        if not _can_be_result(type):
            self._findings.report(Code.BORROW_ESCAPES, node, message, help=advice)
        return self._complete(node, types.value_type(type))

    def _complete(self, node: nodes.WrittenType, type: Type) -> Type:
        if not type.is_vague or not types.has_bare_part(type):
            return type
        self._findings.report(
            Code.INCOMPLETE_TYPE,
            node,
            f"the type `{type}` is incomplete",
            help="a bare type may stand only in a variable with an initializer, or as a parameter's whole type",
        )
        return ERROR

    def _read(self, node: nodes.WrittenType) -> Type:
        if not node.complete:
            with self._findings.unreported():
                self._unreferenced(node)
            read: Type = ERROR
        elif isinstance(node, nodes.TypeExpression):
            read = self.named(node.path, node.arguments, node)
            if type(read) is BareType and read.constructor not in _MAY_BE_BARE:
                self._has_count(nodes.segments(node.path)[-1].text, types.argument_count(read.constructor), 0, node)
                read = ERROR
        else:
            read = self._unreferenced(node)
        return types.reference_to(read) if node.is_reference else read

    def _unreferenced(self, node: nodes.WrittenType) -> Type:
        match node:
            case nodes.TypeExpression():
                return self.named(node.path, node.arguments, node)
            case nodes.TupleTypeExpression():
                parts = tuple([self._stored(one, "a part of a tuple") for one in node.arguments])
                return self.admit(types.tuple_of(parts), node)
            case nodes.FunctionTypeExpression():
                parameters = tuple([self._complete(one, self._value(one)) for one in node.arguments])
                result = self.result(node.result) if node.result else NONE
                return self.admit(types.function_type(parameters, result), node)
            case nodes.LiteralArgument():
                advice = "only an array takes a size, after the type of its elements, as in `array[=i32, 3=]`"
                self._findings.report(Code.TYPE_ARGUMENT_COUNT, node, "expected a type, found a value", help=advice)
                return ERROR
            case _:
                assert_never(node)

    def _with_arguments(self, named: Type, written: tuple[nodes.WrittenType, ...], site: nodes.Node) -> Type:
        if not written:
            return named
        if len(written) == 2 and named is types.bare_type(Constructor.ARRAY):
            element, length = self._stored(written[0], "an element"), self._array_length(written[1])
            return self.admit(types.fixed_array_of(element, length), site) if length else ERROR
        arguments = tuple([self._stored(argument, "a type argument") for argument in written])
        count = types.argument_count(named.constructor) if isinstance(named, BareType) else 0
        if named is ERROR or not self._has_count(named, count, len(arguments), site):
            return ERROR
        assert isinstance(named, BareType)
        # What a built-in type asks of its arguments, it asks of the first.
        culprit = written[0] if isinstance(named.constructor, Constructor) else site
        return self.admit(types.applied(named.constructor, arguments), culprit)

    def _array_length(self, node: nodes.WrittenType) -> int | None:
        """The `N` of `array[=T, N=]`; None, once reported, if it is no positive constant."""
        if not node.complete:
            return None
        value: int | None = None
        if isinstance(node, nodes.LiteralArgument):
            value = node.value.value if isinstance(node.value, nodes.IntegerLiteral) else None
        elif not isinstance(node, nodes.TypeExpression) or node.arguments or node.is_reference:
            self._refuse_type_as_length(node)
            return None
        elif not (isinstance(node.path, nodes.Name) and self._names_local and self._names_local(node.path)):
            meanings = meanings_of(self._module, node.path, self._findings)
            meaning = next((one for one in meanings if one.values), None)
            name = nodes.segments(node.path)[-1]
            if self.parameter_named(node.path) or (meaning is None and nearest(meanings, "type").type):
                self._refuse_type_as_length(node)
                return None
            if meaning is None:
                if not is_already_reported(meanings, self._findings):
                    self._findings.report(Code.UNDEFINED_NAME, name, not_found_message("constant", node.path))
                    suggest_namesakes(self._module, node.path, self._findings, Constant)
                return None
            note_use(meaning, self._findings)
            self._findings.named_symbols.append((name, symbol := meaning.values[0]))
            value = self._module.universe.prelude.integer_value_of(symbol) if isinstance(symbol, Constant) else None
        if value is not None and value > 0:
            return value
        message = "an array's size is a positive integer literal, or such a constant of a module"
        advice = "for a size that is known only while the program runs, use `array[=T=]`"
        self._findings.report(
            Code.NOT_CONSTANT, node, message, label="" if value is None else f"this is {value}", help=advice
        )
        return None

    def _refuse_type_as_length(self, node: nodes.WrittenType) -> None:
        with self._findings.unreported():
            second = self._read(node)
        message = "`array` takes 1 type argument, and then perhaps a size, but this is a second type"
        advice = "for elements of two types, write a tuple, as in `array[=(i32, string)=]`"
        if isinstance(second, types.BindingType):
            advice = "a type parameter cannot stand for a size; to take any length, use `array[=T=]`"
        self._findings.report(Code.TYPE_ARGUMENT_COUNT, node, message, help=advice)

    def _through_alias(self, alias: TypeAlias, written: tuple[nodes.WrittenType, ...], site: nodes.Node) -> Type:
        target = alias_target(alias)
        parameters = tuple([parameter.type for parameter in alias.type_parameters])
        if parameters and not written and target.parts == parameters and (generic := types.constructor_of(target)):
            return types.bare_type(generic)
        if parameters and not written and isinstance(target, types.BaseNominalType) and target.is_vague:
            return BareType(target.symbol, aliased=target)
        arguments = self.arguments(written)
        if target is ERROR or not self._has_count(alias.name, len(parameters), len(arguments), site):
            return ERROR
        bindings: dict[Type, Type] = dict(zip(parameters, arguments, strict=True))
        if parameters:
            self._findings.bounds.append((bindings, site))
        generic_parts = [part for part in types.mentioned_in(target) if part.is_vague and part.parts]
        if any(self.admit(types.substitute(part, bindings), site) is ERROR for part in generic_parts):
            return ERROR
        return types.substitute(target, bindings)

    def _has_count(self, name: Type | str, wanted: int, given: int, site: nodes.Node) -> bool:
        if wanted != given:
            self._findings.report(Code.TYPE_ARGUMENT_COUNT, site, type_argument_count_message(str(name), wanted, given))
        return wanted == given


def type_argument_count_message(name: str, wanted: int, given: int) -> str:
    if not wanted:
        return f"`{name}` takes no type arguments"
    return f"`{name}` takes {wanted} type argument{'' if wanted == 1 else 's'}, not {given}"


def alias_target(alias: TypeAlias) -> Type:
    """The type that the alias names, in terms of the alias's own type parameters."""
    try:
        return _alias_target(alias)
    except CycleError:
        return ERROR


@query
def bound_of(parameter: TypeParameter) -> TraitType | None:
    written = parameter.syntax.bound
    return TypeReader(parameter.module, Findings()).bound(written) if written else None


@query
def _alias_target(alias: TypeAlias) -> Type:
    target = TypeReader.inside(alias, Findings()).aliased(alias.syntax.type)
    return ERROR if types.has_error(target) else target


def _types_around(module: Module, scope: TypeScope) -> list[str]:
    return [*module.universe.prelude.names_of(TypeSymbol), *(parameter.name for parameter in scope)]
