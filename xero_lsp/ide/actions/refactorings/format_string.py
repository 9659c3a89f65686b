"""`name + " has " + string(count)` becomes `f"{name} has {count}"`."""

import re
from collections.abc import Iterator
from typing import TypeGuard

from xero_core.sema.effects.analysis import EffectAnalysis
from xero_core.sema.model import typed, types
from xero_core.sema.model.typed import ConversionKind
from xero_core.source import LINE_END
from xero_core.syntax import nodes
from xero_core.syntax.lexer import comments, lex
from xero_lsp.ide.actions.action import Action, Kind, Proposal
from xero_lsp.ide.actions.decisions import decisions_in
from xero_lsp.ide.actions.site import Site

_ESCAPE_OR_SPECIAL = re.compile(r'\\u\{[^}]*\}|\\.|[{}"]')
_IN_FORMAT_TEXT = {"{": "{{", "}": "}}", '"': '\\"'}
_NOT_IN_HOLE = re.compile(r'f?".*|[{}]|:=?')
_AS_A_HOLE_WOULD = (
    ConversionKind.PRINTED,
    ConversionKind.CHAR_TO_STRING,
    ConversionKind.VIEW_TO_OWNED,
    ConversionKind.IDENTITY,
)


def to_format_string(site: Site) -> Iterator[Proposal]:
    whole = _concatenation_at(site)
    if whole is None or site.portable or not site.is_intact(whole.syntax):
        return
    analysis, operands = EffectAnalysis(site.module), _operands_of(whole)
    pieces: list[str] = []
    kept: list[typed.Expression] = []
    has_text = False
    for index, operand in enumerate(operands):
        value = _shown_value(analysis, operand, operands[index + 1 :])
        piece = _as_text(site, value)
        has_text |= piece is not None
        if piece is None or isinstance(value, typed.FormatString):
            kept.append(value)
        piece = _as_hole(site, value) if piece is None else piece
        if piece is None:
            return
        pieces.append(piece)
    if has_text and kept:
        decisions = decisions_in(kept)
        decisions.subtract(decisions_in([whole]))
        edit = site.replacing(whole.syntax, f'f"{"".join(pieces)}"')
        yield Proposal(Action("Convert to a format string", Kind.REWRITE, [edit]), decisions)


def _concatenation_at(site: Site) -> typed.Call | None:
    """The whole of the innermost chain of `+` around the site."""
    found = None
    for node in reversed(site.path):
        if _is_concatenation(node) and site.is_written(node):
            found = node
        elif found:
            break
    return found


def _is_concatenation(node: typed.Node) -> TypeGuard[typed.Call]:
    return (
        isinstance(node, typed.Call)
        and isinstance(node.syntax, nodes.Binary)
        and node.resolved_type is types.STRING
        and node.signature.function.is_native
    )


def _operands_of(whole: typed.Call) -> list[typed.Expression]:
    operands: list[typed.Expression] = []
    pending: list[typed.Expression] = [whole]
    while pending:
        node = pending.pop()
        if _is_concatenation(node) and node.receiver:
            pending += [*node.arguments, node.receiver]
        else:
            operands.append(node)
    return operands


def _shown_value(
    analysis: EffectAnalysis, operand: typed.Expression, later: list[typed.Expression]
) -> typed.Expression:
    """The operand, without a conversion to `string` that a hole would make too. A hole never calls a `@cast`."""
    if not isinstance(operand, typed.Conversion) or operand.kind not in _AS_A_HOLE_WOULD:
        return operand
    type = operand.operand.resolved_type
    # A hole is written only after the later ones are evaluated, which a `@print` or a stale view could show.
    is_timed = types.is_view(type) or any(methods.print for methods in analysis.hooks.methods_within(type))
    if type.is_vague or (is_timed and analysis.effects(operand).conflicts_with(analysis.effects(*later))):
        return operand
    return operand.operand


def _as_text(site: Site, value: typed.Expression) -> str | None:
    """A literal as a part of a format string, with its escapes as they were written."""
    if not site.is_written(value) or isinstance(value, typed.Conversion):
        return None
    written = site.text_of(value.syntax)
    if isinstance(value.syntax, nodes.FormatString):
        return written[2:-1]
    if isinstance(value.syntax, nodes.StringLiteral | nodes.CharLiteral):
        return _ESCAPE_OR_SPECIAL.sub(lambda found: _IN_FORMAT_TEXT.get(found[0], found[0]), written[1:-1])
    return None


def _as_hole(site: Site, value: typed.Expression) -> str | None:
    written = site.text_of(value.syntax)
    if LINE_END.search(written) or comments(written) or any(map(_NOT_IN_HOLE.fullmatch, lex(written).texts)):
        return None
    is_implicit = isinstance(value, typed.Conversion) and not value.is_explicit
    return f"{{string({written})}}" if is_implicit else f"{{{written}}}"
