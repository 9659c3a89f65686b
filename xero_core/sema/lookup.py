"""What a name or path means outside local scopes: in the module, its aliases, its parents, then the built-ins."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from xero_core.diagnostics.codes import Code
from xero_core.sema.findings import Findings
from xero_core.sema.modules import Module
from xero_core.sema.queries import query
from xero_core.sema.symbols import Alias, Declared, Function, ModuleValue, TypeSymbol, Variant
from xero_core.syntax import nodes


class Meaning(NamedTuple):
    """What one place has under a name. Values, functions, types and modules are named separately."""

    values: tuple[ModuleValue, ...] = ()
    functions: tuple[Function, ...] = ()
    type: TypeSymbol | None = None
    module: Module | None = None
    variant: Variant | None = None
    alias: Alias | None = None
    """The `use` that brought it in."""
    home: Module | None = None
    """The module that has it, where using it is what imports that module."""
    is_broken: bool = False
    """An error has been reported about the name, and nothing more should be."""

    @property
    def symbols(self) -> list[Declared | Module]:
        return [*self.functions, *self.values, *(one for one in (self.type, self.module, self.variant) if one)]


_NOTHING = Meaning()
_BROKEN = Meaning(is_broken=True)


def meanings_of(module: Module, path: nodes.Name | nodes.Path, findings: Findings) -> tuple[Meaning, ...]:
    """The places to look in, in order. A path has one; faults before its last segment are reported here."""
    if isinstance(path, nodes.Path):
        return (_follow(module, path.segments, findings, ()),)
    known = module.lookups.queries.get(path.text)
    meanings: tuple[Meaning, ...] = known.get() if known else meanings_of_name(module, path.text)
    return meanings


def meanings_of_name(module: Module, name: str) -> tuple[Meaning, ...]:
    return module.lookups.query(name, _look_up, (module, name)).get()


def note_use(meaning: Meaning, findings: Findings) -> None:
    if meaning.alias is not None:
        findings.used_aliases.append(meaning.alias)
    if meaning.home is not None:
        findings.imports.append(meaning.home)


def is_already_reported(meanings: Iterable[Meaning], findings: Findings) -> bool:
    """Whether a name that was not found deserves no error. Either way, an alias of that name was meant."""
    findings.used_aliases += [meaning.alias for meaning in meanings if meaning.alias]
    return any(meaning.is_broken for meaning in meanings)


def resolve_alias(alias: Alias, findings: Findings, resolving: tuple[Alias, ...] = ()) -> Meaning:
    segments = nodes.segments(alias.syntax.path)
    last = segments[-1]
    if len(segments) > 1:
        target = _follow(alias.module, segments, findings, (*resolving, alias))
    else:
        target = Meaning(module=next(_enclosing_children(alias.module, last.text), None)) if last.text else _BROKEN
    if target.variant is not None:
        message = f"a variant cannot be imported; it is always written `{target.variant.owner.name}::{last.text}`"
        findings.report(Code.UNDEFINED_NAME, last, message)
    elif target.symbols:
        findings.named_symbols += [(last, symbol) for symbol in target.symbols]
        findings.imports += filter(None, (target.home, target.module))
        return target._replace(alias=alias, home=None)
    elif not target.is_broken:
        findings.report(Code.UNDEFINED_NAME, last, not_found_message("module or member", alias.syntax.path))
    return _BROKEN._replace(alias=alias)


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


def not_found_message(kind: str, path: nodes.Name | nodes.Path) -> str:
    *owner, last = (segment.text for segment in nodes.segments(path))
    return f"`{'::'.join(owner)}` has no {kind} `{last}`" if owner else f"cannot find {kind} `{last}`"


def _look_up(key: tuple[Module, str]) -> tuple[Meaning, ...]:
    module, name = key
    if not name:
        return (_BROKEN,)
    own = module.names.find(name)
    meanings = [_classify(own), *[_alias_target(symbol) for symbol in own if isinstance(symbol, Alias)][:1]]
    meanings += [_classify(parent.names.find(name))._replace(home=parent) for parent in _parents(module)]
    meanings.append(_classify(module.universe.prelude.find(name)))
    return tuple([one for one in meanings if one is not _NOTHING and (one.functions or one.symbols or one.is_broken)])


@query
def _alias_target(alias: Alias) -> Meaning:
    return resolve_alias(alias, Findings())


def _classify(symbols: tuple[Declared, ...]) -> Meaning:
    if not symbols:
        return _NOTHING
    return Meaning(
        values=tuple([symbol for symbol in symbols if isinstance(symbol, ModuleValue)]),
        functions=tuple([symbol for symbol in symbols if isinstance(symbol, Function)]),
        type=next((symbol for symbol in symbols if isinstance(symbol, TypeSymbol)), None),
    )


def _parents(module: Module) -> list[Module]:
    found = [module.universe.find_module(module.path[:length]) for length in range(len(module.path) - 1, 0, -1)]
    return [parent for parent in found if parent is not None]


def _enclosing_children(module: Module, name: str) -> Iterator[Module]:
    """The modules called `name` under this one, under each of its parents, and at the top."""
    is_in_package = len(module.path) > 1
    for length in range(len(module.path) if is_in_package else 0, -1, -1):
        if child := module.universe.find_module((*module.path[:length], name)):
            yield child


def _containers_in(meaning: Meaning) -> Iterator[Meaning]:
    if meaning.type is not None:
        yield meaning._replace(module=None)
    if meaning.module is not None or meaning.is_broken:
        yield meaning._replace(type=None)


def _follow(
    module: Module, segments: tuple[nodes.Name, ...], findings: Findings, resolving: tuple[Alias, ...]
) -> Meaning:
    head = segments[0]
    current = _choose(containers_named(module, head.text, resolving), segments[1]) if head.text else _BROKEN
    if current is None:
        findings.report(Code.UNDEFINED_NAME, head, f"cannot find module or enum `{head.text}`")
        return _BROKEN

    for index, name in enumerate(segments[1:], 1):
        note_use(current, findings)
        container = current.type or current.module
        if container is None:
            return _BROKEN
        findings.named_symbols.append((segments[index - 1], container))
        member = _member(container, name.text) if name.text else _BROKEN
        if isinstance(container, TypeSymbol) and not member.symbols:
            if container.syntax.complete and name.text:
                findings.report(Code.UNDEFINED_MEMBER, name, f"`{container.name}` has no variant `{name.text}`")
            return _BROKEN
        if isinstance(container, Module) and not member.symbols:
            findings.imports.append(container)  # Its own errors may be why the name is missing.
        if index == len(segments) - 1 or member.is_broken:
            return member
        current = _choose(_containers_in(member), segments[index + 1])
        if current is None:
            findings.report(Code.UNDEFINED_NAME, name, f"`{container.full_name}` has no module or enum `{name.text}`")
            return _BROKEN
    return _BROKEN


def _choose(containers: Iterator[Meaning], next_name: nodes.Name) -> Meaning | None:
    """The first container, unless that is a type without the next segment and a module of its name has it."""
    first = next(containers, None)
    if first is None or first.type is None or _member(first.type, next_name.text).symbols:
        return first
    other = next((container for container in containers if container.module is not None), None)
    return other if other and other.module and _member(other.module, next_name.text).symbols else first


def _member(container: Module | TypeSymbol, name: str) -> Meaning:
    if isinstance(container, TypeSymbol):
        return Meaning(variant=next((one for one in container.members.find(name) if isinstance(one, Variant)), None))
    child = container.universe.find_module((*container.path, name))
    meaning = _classify(container.names.find(name))
    return meaning._replace(module=child, home=container if meaning.symbols else None)
