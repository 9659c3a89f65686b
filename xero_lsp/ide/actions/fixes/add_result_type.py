"""Gives a function that returns a value, or that has a `?`, the result type that it lacks."""

from collections.abc import Iterator
from typing import TypeVar

from xero_core.sema.model import typed, types
from xero_core.sema.model.types import Type
from xero_core.sema.model.walk import descendants
from xero_core.sema.semantics import common_type
from xero_core.syntax import nodes
from xero_lsp.ide.actions.action import Fix
from xero_lsp.ide.actions.guessed_types import own_type
from xero_lsp.ide.actions.site import Site, innermost
from xero_lsp.ide.shared.edit.edits import Edit
from xero_lsp.ide.shared.edit.lines import (
    after_trailing_comment,
    separator_at,
)
from xero_lsp.ide.shared.show.type_text import is_writable, written_type

_Node = TypeVar("_Node", bound=typed.Node)
_Function = nodes.FunctionDeclaration | nodes.FunctionLiteral


def add_result_type(site: Site) -> Iterator[Fix]:
    """`fn f() { return 1; }` becomes `fn f() -> i32 { return 1; }`."""
    body, statement = innermost(site.path, typed.Body), innermost(site.path, typed.Return)
    if body is None or statement is None or statement.value is None or not site.is_exactly(statement.value.syntax):
        return
    if any(attempt.returned is types.ERROR for attempt in _own_nodes(body, typed.Try)):
        return  # The result has to hold a failure too, which the fix for that `?` sees to.
    result = first = _type_of(statement.value)
    for other in _own_nodes(body, typed.Return):
        result = (other.value and common_type(result, _type_of(other.value))) or result
    for type in dict.fromkeys([result, first]):
        yield from _declaring(site, body, type, [])


def add_fallible_result(site: Site) -> Iterator[Fix]:
    """`fn f() { load()?; }` becomes `fn f() -> result[=(), string=] { load()?; return result::ok(()); }`."""
    body, attempt = innermost(site.path, typed.Body), innermost(site.path, typed.Try)
    if body is None or attempt is None or not types.is_fallible(failed := attempt.operand.resolved_type):
        return
    returns = _own_nodes(body, typed.Return)
    values = [one.value for one in returns if one.value]
    success = "option::some" if types.is_option(failed) else "result::ok"
    edits = [site.inserting(one.syntax.end - 1, f" {success}(())") for one in returns if one.value is None]
    for value in values:
        edits += [site.inserting(value.syntax.start, f"{success}("), site.inserting(value.syntax.end, ")")]
    statements = body.block.statements
    if not values and statements and not isinstance(statements[-1], typed.Return):
        separator = separator_at(site.source, site.base + statements[-1].syntax.start)
        end = site.base + statements[-1].syntax.end
        end = end if separator == " " else after_trailing_comment(site.source, end)
        edits.append(Edit(end, end, f"{separator}return {success}(());"))
    held = _type_of(values[0]) if values else types.tuple_of(())
    yield from _declaring(site, body, failed.with_parts((held, *failed.parts[1:])), edits)


def _declaring(site: Site, body: typed.Body, result: Type, edits: list[Edit]) -> Iterator[Fix]:
    header = body.syntax.header if isinstance(body.syntax, _Function) else None
    if header and header.complete and header.result is None and result is not types.NONE and is_writable(result):
        written = written_type(site.module, result, site.portable)
        yield Fix(f"Add the result type `{written}`", [site.inserting(header.end, f" -> {written}"), *edits])


def _type_of(value: typed.Expression) -> Type:
    return types.owning_type(types.value_type(own_type(value)))


def _own_nodes(body: typed.Body, kind: type[_Node]) -> list[_Node]:
    """Its nodes of that kind, without those of the functions inside it."""
    within = list(descendants([body.block]))
    inner = set(descendants([node for node in within if isinstance(node, typed.Body)]))
    return [node for node in within if isinstance(node, kind) and node not in inner]
