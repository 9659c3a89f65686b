"""Declares the field or the variant that some code names, with the types that the code suggests."""

from collections.abc import Iterator

from xero_core.sema.model import typed, types
from xero_core.sema.model.symbols import TypeAlias, TypeSymbol
from xero_core.sema.model.types import Type
from xero_core.sema.semantics import declaration_behind
from xero_core.syntax import nodes
from xero_core.syntax.lexer import token_spans
from xero_lsp.ide.actions.action import Fix
from xero_lsp.ide.actions.guessed_types import likely_results, own_type
from xero_lsp.ide.actions.site import Site
from xero_lsp.ide.shared.edit.edits import Edit
from xero_lsp.ide.shared.edit.lines import (
    after_trailing_comment,
    indentation_at,
    indentation_step,
    on_new_lines,
    separator_at,
    starts_line,
)
from xero_lsp.ide.shared.show.type_text import is_writable, written_type


def create_field(site: Site) -> Iterator[Fix]:
    match site.syntax_path, site.path:
        case [*_, nodes.Member() as use, nodes.Name() as name], [*_, typed.Unresolved(parts=(base,)) as failed] if (
            failed.syntax is use
        ):
            owner, likely = base.resolved_type, [*_assigned(site, use), *likely_results(site, site.path)]
        case [*_, nodes.FieldValue() as given, nodes.Name() as name], [
            *_,
            failed,
            typed.StructLiteral() as literal,
        ] if name is given.name:
            values = [one for one in failed.children() if one.syntax is given.value]
            owner = literal.resolved_type
            likely = [own_type(one) for one in values if isinstance(one, typed.BaseExpression)]
        case _:
            return
    if isinstance(owner, types.StructType) and name.text.isidentifier():
        for type in likely:
            for (written,) in _written(site, owner.symbol, [type]):
                yield _adding(owner.symbol, f"Create field `{name.text}`", f"{name.text}: {written};")


def _assigned(site: Site, use: nodes.Member) -> list[Type]:
    match site.path:
        case [*_, typed.Assignment(target=target, value=value), _] if target.syntax is use:
            return [own_type(value)]
    return []


def create_variant(site: Site) -> Iterator[Fix]:
    match site.syntax_path:
        case [*_, around, nodes.Path(segments=(*_, qualifier, name)) as path, last] if last is name:
            named = dict(site.checked.findings.named_symbols).get(qualifier)
        case _:
            return
    owner = declaration_behind(named) if isinstance(named, TypeSymbol | TypeAlias) else None
    payloads = _payloads(site, around, path)
    if owner is not None and owner.syntax.is_enum and payloads is not None:
        for written in _written(site, owner, payloads):
            declaration = f"{name.text}({', '.join(written)});" if written else f"{name.text};"
            yield _adding(owner, f"Create variant `{name.text}`", declaration)


def _payloads(site: Site, around: nodes.Node, path: nodes.Path) -> list[Type] | None:
    """None if the code does not tell their types, as a pattern does not."""
    if isinstance(around, nodes.Call) and around.callee is path:
        call = site.path[-1] if site.path else None
        return [own_type(part) for part in call.parts] if isinstance(call, typed.Unresolved) else None
    return None if isinstance(around, nodes.PayloadPattern) and around.path is path else []


def _written(site: Site, owner: TypeSymbol, held: list[Type]) -> list[list[str]]:
    """The types as `owner` has to write them; or nothing, if it is the library's or cannot hold them."""
    owned = [types.owning_type(type) for type in held]
    if owner.module.is_library or not all(is_writable(type) and type is not types.NONE for type in owned):
        return []
    return [[str(written_type(owner.module, type, site.portable)) for type in owned]]


def _adding(owner: TypeSymbol, title: str, declaration: str) -> Fix:
    """Puts it after the last field or variant, so that the others keep their places and numbers."""
    source, start, end = owner.unit.span_of(owner.syntax)
    held = [member for member in owner.syntax.members if not isinstance(member, nodes.FunctionDeclaration)]
    if held:
        _, last_start, last_end = owner.unit.span_of(held[-1])
        separator = separator_at(source, last_start)
        offset = last_end if separator == " " else after_trailing_comment(source, last_end)
        return Fix(title, [Edit(offset, offset, separator + declaration)], owner.module)
    header = max([owner.syntax.name, *owner.syntax.type_parameters], key=lambda node: node.end)
    brace = next(
        (to for at, to in token_spans(source.text, owner.unit.start + header.end) if source.text[at:to] == "{"), end
    )
    outer = indentation_at(source, start)
    first = owner.unit.start + owner.syntax.members[0].start if owner.syntax.members else None
    inner = indentation_at(source, first) if first and starts_line(source, first) else outer + indentation_step(source)
    text = on_new_lines(source, [declaration], inner)
    if source.line_of(brace) == source.line_of(end):
        text += source.newline + outer
    offset = after_trailing_comment(source, brace)
    return Fix(title, [Edit(offset, offset, text)], owner.module)
