"""The fields, variants and methods of a type."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Final, NamedTuple, TypeVar, assert_never

from xero_core.sema.model import types
from xero_core.sema.model.operator_names import EQUALITIES, EVERY_TYPES_METHODS, ORDERINGS
from xero_core.sema.model.queries import query
from xero_core.sema.model.symbols import Field, Function, Signature, TypeSymbol, Variant
from xero_core.sema.model.types import (
    BaseNominalType,
    Basic,
    BindingType,
    Constructor,
    EnumType,
    NominalType,
    StructType,
    TraitType,
    TupleType,
    Type,
)
from xero_core.sema.resolve.findings import Findings
from xero_core.sema.resolve.prelude import Prelude
from xero_core.sema.resolve.reachable import Reachable
from xero_core.sema.resolve.signatures import overloads_of, signature_of, specialise
from xero_core.sema.resolve.written_types import TypeReader

_MOST_HELD_TYPES: Final = 2_000
"""How many specialisations are searched, since a generic type may hold ever larger ones through arrays."""

_Find = TypeVar("_Find", bound=Hashable)


class SpecialMethods(NamedTuple):
    """The user's own methods that built-in operations call."""

    copy: Signature | None = None
    release: Signature | None = None
    print: Signature | None = None
    equals: Signature | None = None


class Holdings(NamedTuple):
    """The types of the values directly inside a value. A reference and a pointer hold nothing."""

    inline: tuple[Type, ...] = ()
    """Kept in the value's own bytes: fields, the payloads of every variant, and a range's bounds."""
    on_heap: tuple[Type, ...] = ()
    """Kept in a block that the value owns: characters, elements, and a map's keys and values."""
    viewed: tuple[Type, ...] = ()
    """The elements of a view, which are printed with it, but are not copied or released with it."""
    may_hold_anything: bool = False
    """True of a function value and a trait value, whose type does not say what is inside, and of a placeholder."""


def fields_of(type: NominalType) -> tuple[Field, ...]:
    return _fields(type.symbol)


def field_named(type: Type, name: str) -> Field | None:
    if not isinstance(type, StructType):
        return None
    for member in type.symbol.members.find(name):
        if isinstance(member, Field):
            return member
    return None


def field_type(field: Field, owner: Type | None = None) -> Type:
    """The field's type with the type arguments of `owner` put in, or without an `owner`, as it is declared."""
    declared = _field_type(field)
    return _within(owner, declared) if declared.is_vague else declared


def payload_types(variant: Variant, owner: Type | None = None) -> tuple[Type, ...]:
    return tuple([_within(owner, payload) for payload in _payload_types(variant)])


def has_payloads(type: Type) -> bool:
    return isinstance(type, EnumType) and _has_payloads(type.symbol)


def holdings_of(type: Type) -> Holdings:
    """What a value of the type holds, one level deep: `array[=point=]` holds `point` on the heap."""
    match type:
        case StructType():
            return Holdings(inline=tuple([field_type(field, type) for field in fields_of(type)]))
        case TupleType():
            return Holdings(inline=type.parts)
        case EnumType():
            return Holdings(inline=tuple([part for one in variants_of(type) for part in payload_types(one, type)]))
        case types.IntegerType() | types.FloatType() | types.ReferenceType():
            return Holdings()
        case types.FixedArrayType():
            return Holdings(inline=type.parts)
        case types.BasicType():
            return _basic_holdings(type.name)
        case types.ParametricType():
            return _parametric_holdings(type.constructor, type.parts)
        case types.FunctionType() | TraitType() | types.UnknownType() | BindingType() | types.BareType():
            return Holdings(may_hold_anything=True)
        case types.InternalType():
            raise TypeError(f"only `sema/layout.py` knows the parts of {type!r}")
        case _:
            assert_never(type)


def held_types(type: Type) -> list[Type]:
    """The types of its fields, payloads, elements and keys, wherever they are kept."""
    holdings = holdings_of(type)
    return [*holdings.inline, *holdings.on_heap, *holdings.viewed]


def variants_of(type: NominalType) -> tuple[Variant, ...]:
    return _variants(type.symbol)


def variant_number(variant: Variant) -> int:
    return _variant_numbers(variant.owner)[variant]


def own_methods(type: Type, name: str) -> tuple[Signature, ...]:
    """The overloads that a struct, enum or trait declares, apart from static ones."""
    return _declared_methods(type, name, is_static=False) if isinstance(type, BaseNominalType) else ()


def static_methods(type: Type, name: str) -> tuple[Signature, ...]:
    """The static overloads of that name. In `stack::new()`, the type's own arguments are left to be inferred."""
    if isinstance(type, BaseNominalType):
        return _declared_methods(type, name, is_static=True)
    if not isinstance(type, types.BareType) or not isinstance(owner := type.constructor, TypeSymbol):
        return ()
    declared = overloads_of([one for one in owner.members.find(name) if isinstance(one, Function) and one.is_static])
    opened = [one._replace(type_parameters=(*owner.type.parts, *one.type_parameters)) for one in declared]
    fixed = {name: part for name, part in type.aliased.bindings.items() if not part.is_vague} if type.aliased else {}
    return tuple([specialise(one, fixed) if fixed else one for one in opened])


def methods_named(prelude: Prelude, type: Type, name: str) -> tuple[Signature, ...]:
    if isinstance(type, BaseNominalType):
        if name in EQUALITIES and isinstance(type, StructType) and not _derives_equality(type):
            return own_methods(type, name)
        return own_methods(type, name) or _native_methods(prelude, type, name)
    return type.method_table.get(name) or _native_methods(prelude, type, name)


def methods_for(prelude: Prelude, type: Type, name: str) -> tuple[Signature, ...]:
    """The overloads that a call of that name may run. Those of `@eq`, negated, stand in for a missing `@neq`."""
    return methods_named(prelude, type, name) or (own_methods(type, "@eq") if name == "@neq" else ())


def all_methods(prelude: Prelude, type: Type) -> list[Signature]:
    owners = [type.symbol] if isinstance(type, BaseNominalType) else []
    owners += [owner for owner, _ in prelude.method_sources(type)]
    names = {member.name: None for owner in owners for member in owner.member_list.get()}
    return [signature for name in names for signature in methods_named(prelude, type, name)]


def member_names(prelude: Prelude, type: Type) -> list[str]:
    """What may follow a `.`, a method once for each overload."""
    fields = fields_of(type) if isinstance(type, BaseNominalType) else ()
    methods = [method.name for method in all_methods(prelude, type) if not is_withheld(type, method.name)]
    return [field.name for field in fields] + methods


def special_methods(type: Type) -> SpecialMethods:
    if not isinstance(type, (StructType, EnumType)):
        return SpecialMethods()
    copy, release, print = (next(iter(own_methods(type, name)), None) for name in ("@copy", "@release", "@print"))
    return SpecialMethods(copy, release, print, _comparison(type, "@eq"))


def has_equality(type: Type) -> bool:
    """Whether two values of the type can be compared with `==`."""
    return not _INCOMPARABLE_PARTS.finds(type)


def is_withheld(type: Type, method: str) -> bool:
    """Whether `method` is a built-in comparison of a type whose contents cannot be compared in that way."""
    if method in ORDERINGS:
        return isinstance(type, TupleType) and unordered_part(type) is not None
    if method not in EQUALITIES or isinstance(type, StructType):
        return False  # `methods_named` gives a struct only those that it has.
    return is_compared_by_parts(type) and not has_equality(type)


def is_compared_by_parts(type: Type) -> bool:
    """Whether its `==`, if it has one, is the built-in one that compares its fields, payloads or elements."""
    if isinstance(type, StructType):
        return not own_methods(type, "@eq")
    return types.is_array(type) or isinstance(type, EnumType | TupleType | types.FixedArrayType)


def is_compared_whole(type: Type) -> bool:
    """Whether a type that is not compared by parts has `==`."""
    if isinstance(type, StructType):
        return type.is_vague or special_methods(type).equals is not None
    return isinstance(type, (types.SimpleType, types.BasePlaceholder))


def unordered_part(type: TupleType) -> Type | None:
    """The first part that has no `<`, and so keeps the tuple from having the orderings."""
    for part in ordered_parts(type):
        is_built_in = part in types.NUMERIC_TYPES or part in (types.CHAR, types.STRING)
        if not (is_built_in or part.is_vague or _comparison(part, "@lt")):
            return part
    return None


def ordering_methods(type: Type) -> dict[Type, Signature]:
    """The user's `@lt` of each part that has one, which an ordering of tuples calls."""
    return {part: method for part in ordered_parts(type) if (method := _comparison(part, "@lt"))}


def ordered_parts(type: Type) -> list[Type]:
    """What an ordering comes down to, through nested tuples."""
    return [one for part in type.parts for one in ordered_parts(part)] if isinstance(type, TupleType) else [type]


def compared_types(type: Type) -> Iterator[Type]:
    """What `==` comes down to, through fields, elements and payloads."""
    for inner, _ in innermost_types(type, is_compared_by_parts):
        yield inner


def innermost_types(type: Type, looks_inside: Callable[[Type], bool]) -> Iterator[tuple[Type, Type | None]]:
    """Each type that it holds at any depth and that is not looked inside, with the nearest struct or enum around it."""
    seen = {type}
    pending: list[tuple[Type, Type | None]] = [(type, None)]
    specialisations = 0
    for current, owner in pending:
        if not looks_inside(current):
            yield current, owner
            continue
        if isinstance(current, BaseNominalType):
            specialisations += bool(current.parts)
            if current.parts and specialisations > _MOST_HELD_TYPES:
                continue
            owner = owner if current.symbol.module.declares_builtins else current
        held = [one for one in dict.fromkeys(held_types(current)) if one not in seen]
        seen.update(held)
        pending += [(one, owner) for one in held]


def search_inside(
    looks_inside: Callable[[Type], bool], find_in: Callable[[Type], _Find | None]
) -> Reachable[Type, _Find]:
    """A search that keeps what `find_in` gives for the `innermost_types`, and looks inside each declared type once."""

    def examine(type: Type) -> tuple[list[_Find], list[Type]]:
        finds, successors = [], []
        for inner, _ in innermost_types(type, lambda one: (one is type or not _is_plain(one)) and looks_inside(one)):
            if looks_inside(inner):
                successors.append(inner)
            elif find := find_in(inner):
                finds.append(find)
        return finds, successors

    return Reachable(examine, lambda type: None if type.is_vague else declaration_in([type]))


def declaration_in(given: Iterable[Type]) -> TypeSymbol | None:
    """A type of the user's that they mention, to keep answers about them: the built-ins outlive every project."""
    for type in given:
        for part in types.mentioned_in(type) if type.parts else (type,):
            if isinstance(part, BaseNominalType) and not part.symbol.module.declares_builtins:
                return part.symbol
    return None


_INCOMPARABLE_PARTS: Final = search_inside(is_compared_by_parts, lambda type: not is_compared_whole(type))


def _is_plain(type: Type) -> bool:
    """Whether it is a type of the user's that has no type arguments. Unlike the others, these are finitely many."""
    return isinstance(type, BaseNominalType) and not type.parts and not type.symbol.module.declares_builtins


def _derives_equality(type: StructType) -> bool:
    return is_compared_by_parts(type) and has_equality(type)


def _comparison(type: Type, name: str) -> Signature | None:
    """The overload of a struct or enum that compares two of its values."""
    if not isinstance(type, (StructType, EnumType)):
        return None
    comparisons = {signature.parameters: signature for signature in own_methods(type, name)}
    # An element is a reference, so it prefers the overload that takes one.
    return comparisons.get((types.reference_to(type),)) or comparisons.get((type,))


def _basic_holdings(name: Basic) -> Holdings:
    match name:
        case Basic.NONE | Basic.BOOL | Basic.CHAR:
            return Holdings()
        case Basic.STRING:
            return Holdings(on_heap=(types.CHAR,))
        case Basic.STRINGVIEW:
            return Holdings(viewed=(types.CHAR,))
        case _:
            assert_never(name)


def _parametric_holdings(constructor: Constructor, arguments: tuple[Type, ...]) -> Holdings:
    match constructor:
        case Constructor.ARRAY | Constructor.MAP | Constructor.SET:
            return Holdings(on_heap=arguments)
        case Constructor.ARRAYVIEW:
            return Holdings(viewed=arguments)
        case Constructor.RANGE:
            return Holdings(inline=arguments)
        case Constructor.POINTER:
            return Holdings()
        case Constructor.FUNCTION:
            return Holdings(may_hold_anything=True)
        case _:
            assert_never(constructor)


def _within(owner: Type | None, declared: Type) -> Type:
    return (
        types.substitute(declared, owner.bindings)
        if declared.is_vague and isinstance(owner, BaseNominalType)
        else declared
    )


def _declared_methods(type: NominalType, name: str, is_static: bool) -> tuple[Signature, ...]:
    namesakes = type.symbol.members.find(name)
    if not namesakes:
        return ()
    question = (type, name, is_static)
    if len(namesakes) > 1 and not type.is_vague and (keeper := declaration_in([type])):
        return keeper.answer(_read_methods, question)
    return _read_methods(question)


def _read_methods(question: tuple[NominalType, str, bool]) -> tuple[Signature, ...]:
    type, name, is_static = question
    functions = [
        one for one in type.symbol.members.find(name) if isinstance(one, Function) and one.is_static == is_static
    ]
    if not functions or (isinstance(type, TraitType) and (name in EVERY_TYPES_METHODS or not functions[0].is_required)):
        return ()
    declared = overloads_of(functions)
    return tuple([specialise(method, type.bindings) for method in declared]) if type.parts else declared


def _native_methods(prelude: Prelude, type: Type, name: str) -> tuple[Signature, ...]:
    methods = type.method_table.get(name)
    if methods is None:
        methods = tuple(
            specialise(signature_of(member), bindings, type)
            for owner, bindings in prelude.method_sources(type)
            for member in owner.members.cell(name).value
            if isinstance(member, Function)
        )
        if methods:
            type.method_table[name] = methods
    return methods


@query
def _fields(owner: TypeSymbol) -> tuple[Field, ...]:
    return tuple(member for member in owner.member_list.get() if isinstance(member, Field))


@query
def _variants(owner: TypeSymbol) -> tuple[Variant, ...]:
    return tuple(_variant_numbers(owner))


@query
def _field_type(field: Field) -> Type:
    return TypeReader.inside(field.owner, Findings()).field(field.syntax.type)


@query
def _payload_types(variant: Variant) -> tuple[Type, ...]:
    reader = TypeReader.inside(variant.owner, Findings())
    return tuple([reader.field(payload) for payload in variant.syntax.payloads])


@query
def _has_payloads(owner: TypeSymbol) -> bool:
    return any(variant.syntax.payloads for variant in _variant_numbers(owner))


@query
def _variant_numbers(owner: TypeSymbol) -> dict[Variant, int]:
    """The number of each variant. A repeated name is left out, as no pattern could cover it."""
    variants: dict[str, Variant] = {}
    for member in owner.member_list.get():
        if isinstance(member, Variant) and member.name:
            variants.setdefault(member.name, member)
    return {variant: number for number, variant in enumerate(variants.values())}
