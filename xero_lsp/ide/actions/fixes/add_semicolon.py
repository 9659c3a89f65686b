"""`x = 1` becomes `x = 1;`, and `enum e { a, b }` becomes `enum e { a; b; }`."""

from collections.abc import Iterator

from xero_core.syntax import nodes
from xero_core.syntax.lexer import token_spans
from xero_lsp.ide.actions.action import Fix
from xero_lsp.ide.actions.site import Site
from xero_lsp.ide.edits import Edit


def add_semicolon(site: Site) -> Iterator[Fix]:
    """Whatever is absent is reported in the gap for it; only the trial tells whether that was a `;`."""
    if site.start != site.end:
        return
    declaration = site.unit.item.value.node
    if isinstance(declaration, nodes.TypeDeclaration) and site.text_of(_token_after(site, site.start)) == ",":
        yield Fix("Replace `,` with `;`", list(_terminators(site, declaration)))
    yield Fix("Add `;`", [site.inserting(site.start, ";")])


def _terminators(site: Site, declaration: nodes.TypeDeclaration) -> Iterator[Edit]:
    """For all members, since commas between them are reported only once."""
    for member in declaration.members:
        if isinstance(member, nodes.FunctionDeclaration):
            continue
        end = member.type.end if isinstance(member, nodes.FieldDeclaration) else member.name.end
        following = _token_after(site, end)
        if site.text_of(following) == ",":
            yield site.replacing(following, ";")
        elif site.text_of(following) != ";":
            yield site.inserting(end, ";")


def _token_after(site: Site, offset: int) -> nodes.Node:
    return nodes.Node(*next(token_spans(site.unit.item.value.text, offset)))
