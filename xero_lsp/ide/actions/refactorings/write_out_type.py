"""`primes: array = [2, 3];` and `primes := [2, 3];` become `primes: array[=i32=] = [2, 3];`."""

from collections.abc import Iterator

from xero_core.sema.model.types import FunctionType
from xero_core.syntax import nodes
from xero_lsp.ide.actions.action import Action, Kind, Proposal
from xero_lsp.ide.actions.site import Site, innermost
from xero_lsp.ide.shared.edit.edits import Edit
from xero_lsp.ide.shared.find.declared_types import bare_parts, declarations_in
from xero_lsp.ide.shared.show.type_text import is_writable, written_arguments, written_type


def write_out_type(site: Site) -> Iterator[Proposal]:
    syntax = innermost(site.syntax_path, nodes.VariableDeclaration)
    if syntax is None or syntax.initializer is None or not site.is_intact(syntax):
        return
    if site.end > (syntax.type.end if syntax.type else syntax.initializer.start):
        return
    type = dict(declarations_in(site.unit)).get(syntax)
    if type is None:
        return
    if syntax.type is None:
        if is_writable(type) and (whole := written_type(site.module, type, site.portable)):
            yield _proposal(whole, annotating(site, syntax, whole))
        return
    for written, completed in bare_parts(site.unit, syntax.type, type):
        whole = written_type(site.module, completed, site.portable)
        if isinstance(completed, FunctionType):
            if whole and is_writable(completed):
                yield _proposal(whole, site.replacing(written.path, f"({whole})" if written.is_reference else whole))
        elif arguments := written_arguments(site.module, completed, site.portable):
            yield _proposal(site.text_of(written.path) + arguments, site.inserting(written.path.end, arguments))


def annotating(site: Site, syntax: nodes.VariableDeclaration, type: str) -> Edit:
    """Gives a type to a declaration that has none."""
    if syntax.is_constant:
        return site.inserting(syntax.name.end, f": {type}")
    operator = site.token_after(syntax.name.end)
    between = site.text_of(nodes.TextRange(syntax.name.end, operator.start))
    return site.replacing(nodes.TextRange(syntax.name.end, operator.end), f": {type}{between or ' '}=")


def _proposal(type: str, edit: Edit) -> Proposal:
    return Proposal(Action(f"Write out `{type}`", Kind.REWRITE, [edit]))
