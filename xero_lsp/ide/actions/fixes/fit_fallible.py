"""`twice(load())` becomes `twice(load()?)`, and `return total;` becomes `return result::ok(total);`."""

from collections.abc import Iterator

from xero_core.diagnostics.record import facts_of
from xero_core.sema.model import typed, types
from xero_core.sema.model.problem_facts import Mismatch
from xero_core.sema.semantics import as_written
from xero_core.syntax import nodes
from xero_lsp.ide.actions.action import Fix
from xero_lsp.ide.actions.site import Site
from xero_lsp.ide.shared.edit.parentheses import takes_suffix


def add_question_mark(site: Site) -> Iterator[Fix]:
    """Tries all the operands that could take a `?` together, since one error stands for them all; then each alone."""
    if site.portable:
        return
    match site.syntax_path:
        case [*_, nodes.Destructuring(initializer=value), nodes.TuplePattern()]:
            site = site.at(value)  # The error stands at the names.
    failed = [node for node in site.path if isinstance(node, typed.Unresolved | typed.UnresolvedCall)]
    marked = [node for node in site.path if site.is_exactly(node.syntax)][-1:]
    for group in [marked, *(node.children() for node in reversed(failed[-2:]))]:
        operands = [as_written(one) for one in group if isinstance(one, typed.BaseExpression)]
        edits = [
            site.replacing(one.syntax, _with_question_mark(site, one.syntax))
            for one in operands
            if types.is_fallible(one.resolved_type) and not isinstance(one, typed.VariantUse | typed.TargetValue)
        ]
        for chosen in [edits, *([edit] for edit in edits)] if edits else []:
            yield Fix("Take the value with `?`", chosen)


def _with_question_mark(site: Site, operand: nodes.Node) -> str:
    text = site.text_of(operand)
    return f"{text}?" if takes_suffix(operand) else f"({text})?"


def wrap_in_variant(site: Site) -> Iterator[Fix]:
    for mismatch in facts_of(site.facts, Mismatch):
        if types.is_fallible(mismatch.expected):
            for variant in ["option::some"] if types.is_option(mismatch.expected) else ["result::ok", "result::error"]:
                edits = [site.inserting(site.start, f"{variant}("), site.inserting(site.end, ")")]
                yield Fix(f"Wrap in `{variant}(...)`", edits)
