"""What a name or path means outside local scopes: in the module, its aliases, its parents, then the built-ins."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Final, Literal, NamedTuple

from xero_core.diagnostics.codes import Code
from xero_core.sema.model.expansion import ExpandedName
from xero_core.sema.model.modules import Module, ModulePath, is_private
from xero_core.sema.model.problem_facts import UnknownModule
from xero_core.sema.model.queries import CycleError, query
from xero_core.sema.model.symbols import (
    Alias,
    Declared,
    Field,
    Function,
    Generic,
    Macro,
    ModuleValue,
    TypeAlias,
    TypeParameter,
    TypeSymbol,
    Variant,
)
from xero_core.sema.model.types import ERROR, UnknownType
from xero_core.sema.resolve.findings import Findings
from xero_core.sema.resolve.suggestions import Choices, Names
from xero_core.syntax import nodes


class Meaning(NamedTuple):
    """What one place has under a name. Values, functions, types, macros and modules are named separately."""

    values: tuple[ModuleValue, ...] = ()
    functions: tuple[Function, ...] = ()
    type: TypeSymbol | TypeAlias | None = None
    module: Module | None = None
    macro: Macro | None = None
    variant: Variant | None = None
    owner: TypeSymbol | TypeAlias | None = None
    """The type that was named before a variant or a static method."""
    alias: Alias | None = None
    """The `use` that brought it in."""
    home: Module | None = None
    """The module that has it, where using it is what imports that module."""
    is_broken: bool = False
    """An error has been reported about the name, and nothing more should be."""

    @property
    def has_symbols(self) -> bool:
        return bool(self.functions or self.values or self.type or self.module or self.macro or self.variant)

    @property
    def symbols(self) -> list[Declared | Module]:
        single = (self.type, self.module, self.macro, self.variant)
        return [*self.functions, *self.values, *filter(None, single)]


_NOTHING: Final = Meaning()
BROKEN: Final = Meaning(is_broken=True)

_Head = TypeSymbol | TypeParameter | UnknownType | None
"""What a type's name leads to, apart from type arguments: a declaration, the parameter of `type same[=T=] = T;`,
`ERROR` for a name that is reported as unknown, or else None."""


def meanings_of(module: Module, path: nodes.Name | nodes.Path, findings: Findings) -> tuple[Meaning, ...]:
    """The places to look in, in order. A path has one; faults before its last segment are reported here."""
    if type(path) is not nodes.Name:
        if isinstance(path, nodes.Path):
            return (_follow(home_of(path.segments[0], module), path.segments, findings, ()),)
        module = home_of(path, module)
    known = module.lookups.queries.get(path.text)
    meanings: tuple[Meaning, ...] = known.get() if known else meanings_of_name(module, path.text)
    return meanings


def home_of(name: nodes.Name, module: Module) -> Module:
    """Where a name was written, which for one from an expansion may be another module."""
    return name.expansion.source.module if isinstance(name, ExpandedName) else module


def meanings_of_name(module: Module, name: str) -> tuple[Meaning, ...]:
    return module.lookups.query(name, _look_up, (module, name)).get()


def nearest(meanings: Iterable[Meaning], kind: Literal["functions", "type", "macro", "module"]) -> Meaning:
    """The first place that has something of this kind, which hides that kind in all later places; else an empty one."""
    for meaning in meanings:
        if getattr(meaning, kind):
            return meaning
    return _NOTHING


def note_use(meaning: Meaning, findings: Findings) -> None:
    if meaning.alias is not None:
        findings.used_aliases.append(meaning.alias)
        if meaning.owner is not None:  # After `use stack::new;`, a call of `new` needs `stack` without naming it.
            findings.used_symbols.add(meaning.owner)
    if meaning.home is not None:
        findings.imports.append(meaning.home)


def is_already_reported(meanings: Iterable[Meaning], findings: Findings) -> bool:
    """Whether a name that was not found deserves no error. Either way, an alias of that name was meant."""
    findings.used_aliases += [meaning.alias for meaning in meanings if meaning.alias]
    return any(meaning.is_broken for meaning in meanings)


def resolve_alias(alias: Alias, findings: Findings, resolving: tuple[Alias, ...] = ()) -> Meaning:
    segments = nodes.segments(alias.path)
    last = segments[-1]
    if len(segments) > 1:
        target = _follow(alias.module, segments, findings, (*resolving, alias))
    else:
        target = Meaning(module=next(_enclosing_children(alias.module, last.text), None)) if last.text else BROKEN
    if target.variant is not None:
        message = f"a variant cannot be imported; it is always written `{target.variant.owner.name}::{last.text}`"
        findings.report(Code.UNDEFINED_NAME, last, message)
    elif target.symbols:
        findings.named_symbols += [(last, symbol) for symbol in target.symbols]
        findings.imports += filter(None, (target.home, target.module))
        return target._replace(alias=alias, home=None)
    elif not target.is_broken:
        facts = (UnknownModule((last.text,)),) if len(segments) == 1 else ()
        findings.report(Code.UNDEFINED_NAME, last, not_found_message("module or member", alias.path), facts=facts)
        if len(segments) > 1:
            suggest_namesakes(alias.module, alias.path, findings, Generic, ModuleValue, Macro)
        else:
            findings.note_choices(last, Choices(partial(reachable_modules, alias.module)))
    return BROKEN._replace(alias=alias)


def containers_named(module: Module, name: str, resolving: tuple[Alias, ...] = ()) -> Iterator[Meaning]:
    """What the first segment of a path could be, best first; each is a type, a module, or broken."""
    own = module.names.find(name)
    yield from _containers_in(_classify(own))
    alias = next((symbol for symbol in own if isinstance(symbol, Alias) and symbol not in resolving), None)
    if alias is not None:
        target = resolve_alias(alias, Findings(), resolving) if resolving else _alias_target(alias)
        yield from _containers_in(target)
    for parent in _parents(module):
        yield from _containers_in(_classify(parent.names.find(name))._replace(home=parent))
    for child in _enclosing_children(module, name):
        yield Meaning(module=child)
    built_in = _classify(module.universe.prelude.find(name))
    if isinstance(built_in.type, TypeSymbol) and built_in.type.syntax.is_enum:
        yield built_in


def declaration_behind(type: TypeSymbol | TypeAlias) -> TypeSymbol | None:
    """The declaration that has its members."""
    head = _head_behind(type)
    return head if isinstance(head, TypeSymbol) else None


def member_of_type(type: TypeSymbol | TypeAlias, name: nodes.Name, findings: Findings) -> Meaning:
    """A variant or static methods; broken, once reported, if there is neither."""
    member = _member(type, name.text) if name.text and _head_behind(type) is not ERROR else BROKEN
    if member.has_symbols or member.is_broken:
        return member
    declaration = declaration_behind(type)
    if declaration is None or declaration.syntax.complete:
        namesakes = declaration.members.find(name.text) if declaration else ()
        advice = f"`{name.text}` is not `static`; call it on a value" if any(map(_is_function, namesakes)) else ""
        report_no_member(type.name, name, findings, advice)
        findings.note_choices(name, Choices(partial(_names_in, type)))
    return BROKEN


def report_no_member(type: str, name: nodes.Name, findings: Findings, advice: str = "") -> None:
    findings.report(Code.UNDEFINED_MEMBER, name, f"`{type}` has no variant or static method `{name.text}`", help=advice)


def suggest_namesakes(
    module: Module,
    path: nodes.Name | nodes.Path,
    findings: Findings,
    *kinds: type[Declared],
    nearby: Names = list,
) -> None:
    """Notes what to suggest for a path just reported as unknown. A bare name may also mean one of `nearby`."""
    *owners, name = nodes.segments(path)
    if not owners:
        home = home_of(name, module)
        findings.note_choices(name, Choices(nearby, partial(reachable_names, home), home, (Alias, *kinds)))
    elif isinstance(
        owner := next((one for at, one in reversed(findings.named_symbols) if at is owners[-1]), None), Module
    ):
        findings.note_choices(name, Choices(list, partial(_names_in, owner), owner, kinds))


def reachable_names(module: Module) -> list[str]:
    """All that `meanings_of_name` finds something for."""
    declared = [symbol.name for home in (module, *_parents(module)) for symbol in home.names]
    return [*declared, *module.universe.prelude.names]


def reachable_modules(module: Module) -> list[str]:
    """The other modules that a path can start with. None of them is loaded for this."""
    children = module.universe.child_names
    return [name for path in _enclosing_paths(module) for name in children(path) if (*path, name) != module.path]


def not_found_message(kind: str, path: nodes.Name | nodes.Path) -> str:
    *owner, last = (segment.text for segment in nodes.segments(path))
    return f"`{'::'.join(owner)}` has no {kind} `{last}`" if owner else f"cannot find {kind} `{last}`"


def _look_up(key: tuple[Module, str]) -> tuple[Meaning, ...]:
    module, name = key
    if not name:
        return (BROKEN,)
    own = module.names.find(name)
    meanings = [_classify(own), *[_alias_target(symbol) for symbol in own if isinstance(symbol, Alias)][:1]]
    meanings += [_classify(parent.names.find(name))._replace(home=parent) for parent in _parents(module)]
    meanings.append(_classify(module.universe.prelude.find(name)))
    return tuple([one for one in meanings if one is not _NOTHING and (one.has_symbols or one.is_broken)])


@query
def _alias_target(alias: Alias) -> Meaning:
    return resolve_alias(alias, Findings())


def _head_behind(type: TypeSymbol | TypeAlias) -> _Head:
    try:
        return type if isinstance(type, TypeSymbol) else _head_of_target(type)
    except CycleError:
        return None


@query
def _head_of_target(alias: TypeAlias) -> _Head:
    written: nodes.WrittenType | None = alias.syntax.type
    while isinstance(written, nodes.TypeExpression):
        for parameter in alias.type_parameters:
            if isinstance(written.path, nodes.Name) and written.path.text == parameter.name:
                return parameter
        meanings = meanings_of(alias.module, written.path, Findings())
        named = nearest(meanings, "type").type
        if named is None:
            # A broken name may be so only because of a cycle through this alias, which nothing else reports.
            return None if any(meaning.is_broken for meaning in meanings) else ERROR
        head = _head_behind(named)
        if not isinstance(head, TypeParameter):
            return head
        written = dict(zip(head.owner.type_parameters, written.arguments, strict=False)).get(head)
    return None


def _is_function(symbol: Declared) -> bool:
    return isinstance(symbol, Function)


def _classify(symbols: tuple[Declared, ...]) -> Meaning:
    """What all the symbols of one name in a module or a type mean. For several, such as overloads, that is kept."""
    if len(symbols) > 1:
        return _classify_namesakes(symbols[0])
    return _sorted_by_kind(symbols) if symbols else _NOTHING


@query
def _classify_namesakes(first: Declared) -> Meaning:
    owner = first.owner if isinstance(first, (Function, Field, Variant)) else None
    return _sorted_by_kind((owner.members if owner else first.module.names).find(first.name))


def _sorted_by_kind(symbols: tuple[Declared, ...]) -> Meaning:
    values, functions = [], []
    type = macro = variant = None
    for symbol in symbols:
        if isinstance(symbol, Function):
            if symbol.owner is None or symbol.is_static:
                functions.append(symbol)
        elif isinstance(symbol, Variant):
            variant = variant or symbol
        elif isinstance(symbol, (TypeSymbol, TypeAlias)):
            type = type or symbol
        elif isinstance(symbol, ModuleValue):
            values.append(symbol)
        elif isinstance(symbol, Macro):
            macro = macro or symbol
    return Meaning(tuple(values), tuple(functions), type, macro=macro, variant=variant)


def _parents(module: Module) -> list[Module]:
    if len(module.path) == 1:
        return []
    found = [module.universe.find_module(module.path[:length]) for length in range(len(module.path) - 1, 0, -1)]
    return [parent for parent in found if parent is not None]


def _enclosing_paths(module: Module) -> list[ModulePath]:
    """The module's path and its parents' paths if it is in a package, and then the top path."""
    return [module.path[:length] for length in range(len(module.path) if len(module.path) > 1 else 0, -1, -1)]


def _enclosing_children(module: Module, name: str) -> Iterator[Module]:
    # At the top stand the user's modules, which must not hide a name from the library.
    sees_top = not module.is_library or name == module.path[0]
    for path in _enclosing_paths(module):
        if (path or sees_top) and (child := module.universe.find_module((*path, name))):
            yield child


def _names_in(container: Module | TypeSymbol | TypeAlias) -> list[str]:
    if isinstance(container, Module):
        return [*(symbol.name for symbol in container.names), *container.universe.child_names(container.path)]
    declaration = declaration_behind(container)
    return [one.name for one in declaration.member_list.get() if not isinstance(one, Field)] if declaration else []


def _containers_in(meaning: Meaning) -> Iterator[Meaning]:
    if meaning.type is not None:
        yield meaning._replace(module=None)
    if meaning.module is not None or meaning.is_broken:
        yield meaning._replace(type=None)


def _follow(
    module: Module, segments: tuple[nodes.Name, ...], findings: Findings, resolving: tuple[Alias, ...]
) -> Meaning:
    head = segments[0]
    current = _choose(containers_named(module, head.text, resolving), segments[1]) if head.text else BROKEN
    if current is None:
        is_in_library = head.text in module.universe.child_names(("xero",))
        advice = f"for the library's module, add `use xero::{head.text};`" if is_in_library else ""
        facts = (UnknownModule(tuple([one.text for one in segments])),)
        message = f"cannot find module or type `{head.text}`"
        if _classify(module.universe.prelude.find(head.text)).type:
            message = f"the built-in type `{head.text}` has nothing that is named with `::`"
        findings.report(Code.UNDEFINED_NAME, head, message, help=advice, facts=facts)
        suggest_namesakes(module, head, findings, TypeSymbol, TypeAlias, nearby=partial(reachable_modules, module))
        return BROKEN

    for index, name in enumerate(segments[1:], 1):
        note_use(current, findings)
        container = current.type or current.module
        if container is None:
            return BROKEN
        findings.named_symbols.append((segments[index - 1], container))
        if isinstance(container, Module):
            member = _member(container, name.text) if name.text else BROKEN
        else:
            member = member_of_type(container, name, findings)
        if isinstance(container, Module) and not member.has_symbols:
            findings.imports.append(container)  # Its own errors may be why the name is missing.
        if index == len(segments) - 1 or member.is_broken:
            return member
        current = _choose(_containers_in(member), segments[index + 1])
        if current is None:
            findings.report(Code.UNDEFINED_NAME, name, f"`{container.full_name}` has no module or type `{name.text}`")
            findings.note_choices(name, Choices(remote=partial(_names_in, container)))
            return BROKEN
    return BROKEN


def _choose(containers: Iterator[Meaning], next_name: nodes.Name) -> Meaning | None:
    """The first container, unless it lacks the next segment and a module, or a built-in enum, of its name has it."""

    def has_name(meaning: Meaning) -> bool:
        container = meaning.type or meaning.module
        return container is not None and _member(container, next_name.text).has_symbols

    first = next(containers, None)
    if first is None or first.is_broken or has_name(first):
        return first
    other = next((one for one in containers if (one.module if first.type else _is_built_in(one.type))), None)
    return other if other and has_name(other) else first


def _is_built_in(type: TypeSymbol | TypeAlias | None) -> bool:
    return type is not None and type.module.declares_builtins


def _member(container: Module | TypeSymbol | TypeAlias, name: str) -> Meaning:
    if not isinstance(container, Module):
        declaration = declaration_behind(container)
        member = _classify(declaration.members.find(name)) if declaration else _NOTHING
        return Meaning(functions=member.functions, variant=member.variant, owner=container)
    child = container.universe.find_module((*container.path, name))
    meaning = _NOTHING if is_private(container, name) else _classify(container.names.find(name))
    return meaning._replace(module=child, home=container if meaning.has_symbols else None)
