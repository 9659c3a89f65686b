"""Gives a `match` an arm for each pattern that it leaves out."""

from collections.abc import Iterator

from xero_core.diagnostics.record import facts_of
from xero_core.sema.model import typed
from xero_core.sema.model.problem_facts import MissingArms
from xero_core.sema.model.symbols import TypeSymbol
from xero_core.sema.model.types import BaseNominalType, Type, mentioned_in
from xero_core.sema.semantics import held_types
from xero_core.syntax import nodes
from xero_core.syntax.lexer import lex
from xero_lsp.ide.actions.action import Fix
from xero_lsp.ide.actions.site import Site, innermost
from xero_lsp.ide.actions.stubs import stub_body
from xero_lsp.ide.shared.edit.edits import Edit
from xero_lsp.ide.shared.edit.lines import indentation_at, indentation_step, on_new_lines, starts_line
from xero_lsp.ide.shared.show.type_text import shortest_path, written_type

_Match = typed.Match | typed.MatchValue
_UNHANDLED = "this case is not handled"


def add_match_arms(site: Site) -> Iterator[Fix]:
    # The diagnostic stands at the subject, which may be a `match` too.
    matches = [node for node in site.path if isinstance(node, _Match) and node.syntax.start < site.start]
    match = matches[-1] if matches else None
    if match is None or not site.is_written(match):
        return
    type = match.subject.resolved_type
    paths = {symbol.name: shortest_path(site.module, symbol, site.portable) for symbol in _declarations_in(type)}
    missing = [_qualified(pattern, paths) for fact in facts_of(site.facts, MissingArms) for pattern in fact.patterns]
    title = "Add the missing arms" if missing[1:] else "Add the missing arm"
    function = innermost(site.path, typed.Body)
    result = written_type(site.module, function.signature.result, site.portable) if function else None
    # The second body is for a function that could otherwise end without a result.
    bodies = ["{}", f"{{ {' '.join(stub_body(site, _UNHANDLED, result))} }}"]
    for body in bodies if isinstance(match, typed.Match) else [f'panic("{_UNHANDLED}");']:
        yield Fix(title, [_after_last_arm(site, match, [f"{pattern} => {body}" for pattern in missing])])


def _declarations_in(type: Type) -> list[TypeSymbol]:
    """The types that a pattern for `type` might name."""
    found: dict[TypeSymbol, None] = {}
    pending = [type]
    for current in pending:
        for part in mentioned_in(current):
            if isinstance(part, BaseNominalType) and part.symbol not in found:
                found[part.symbol] = None
                pending += held_types(part.symbol.type)
    return list(found)


def _qualified(pattern: str, paths: dict[str, str]) -> str:
    """`pattern` with each type's path in place of its bare name, which may not be in scope."""
    tokens = lex(pattern)
    for index in reversed(range(len(tokens.kinds) - 1)):
        if tokens.kinds[index + 1] in ("::", "{"):
            name = tokens.texts[index]
            pattern = pattern[: tokens.starts[index]] + paths.get(name, name) + pattern[tokens.ends[index] :]
    return pattern


def _after_last_arm(site: Site, match: _Match, arms: list[str]) -> Edit:
    source = site.source
    brace = match.syntax.end - 1
    outer = indentation_at(source, site.base + match.syntax.start)
    inner = outer + indentation_step(source)
    if match.arms and starts_line(source, first := site.base + match.arms[0].syntax.start):
        inner = indentation_at(source, first)
    end_of_content = len(site.text_of(nodes.TextRange(0, brace)).rstrip())
    if starts_line(source, site.base + brace):
        return site.inserting(end_of_content, on_new_lines(source, arms, inner))
    text = on_new_lines(source, arms, inner) + on_new_lines(source, ["}"], outer)
    return site.replacing(nodes.TextRange(end_of_content, match.syntax.end), text)
