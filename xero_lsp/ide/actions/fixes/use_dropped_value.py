"""Fixes for a statement that drops its value: pass on or ignore a failure, assign the value, or remove it."""

from collections.abc import Iterator

from xero_core.sema.model import typed, types
from xero_core.sema.model.places import is_assignable, referent_of
from xero_core.sema.semantics import as_written
from xero_core.syntax import nodes
from xero_lsp.ide.actions.action import Fix
from xero_lsp.ide.actions.site import Site, innermost, is_unbraced_body
from xero_lsp.ide.actions.variables import holds_noticed_capture
from xero_lsp.ide.shared.edit.edits import Edit
from xero_lsp.ide.shared.edit.lines import removal
from xero_lsp.ide.shared.edit.parentheses import takes_suffix


def handle_failure(site: Site) -> Iterator[Fix]:
    statement = innermost(site.path, typed.ExpressionStatement)
    if statement is None:
        return
    value = statement.expression
    if types.is_result(value.resolved_type):
        opening, closing = ("", "") if takes_suffix(value.syntax) else ("(", ")")
        yield Fix("Pass the error on with `?`", _around(site, opening, f"{closing}?"))
        yield Fix("Stop at an error with `unwrap()`", _around(site, opening, f"{closing}.unwrap()"))
    else:
        yield Fix("Stop at a failure with `assert`", _around(site, "assert(", ")"))
    yield Fix("Ignore the failure with `_ :=`", [site.inserting(statement.syntax.start, "_ := ")])


def use_value(site: Site) -> Iterator[Fix]:
    statement = innermost(site.path, typed.ExpressionStatement)
    if statement is None:
        return
    syntax, value = statement.syntax, statement.expression
    match value:
        case typed.BaseExpression(syntax=nodes.Binary(operator="==", operator_start=start)):
            yield Fix("Replace `==` with `=`", [site.replacing(nodes.TextRange(start, start + len("==")), "=")])
        case typed.Call(syntax=nodes.Call()) if value.receiver or value.arguments:
            first = referent_of(as_written(value.receiver or value.arguments[0]))
            if is_assignable(first) and first.resolved_type is value.resolved_type and site.is_written(first):
                target = site.text_of(first.syntax)
                yield Fix(f"Assign the result to `{target}`", [site.inserting(syntax.start, f"{target} = ")])
        case typed.FunctionUse():
            yield Fix(f"Call `{value.signature.name}`", [site.inserting(site.end, "()")])
    if not holds_noticed_capture(site, syntax):
        is_body = is_unbraced_body(site.path[site.path.index(statement) - 1])
        start, end = site.base + syntax.start, site.base + syntax.end
        yield Fix("Remove the statement", [Edit(start, end, "{}") if is_body else removal(site.source, start, end)])


def _around(site: Site, before: str, after: str) -> list[Edit]:
    return [*([site.inserting(site.start, before)] if before else []), site.inserting(site.end, after)]
