"""`x = 1` becomes `x = 1;`, and a field's `x: i32,` becomes `x: i32;`."""

from collections.abc import Iterator

from xero_core.syntax import nodes
from xero_core.syntax.lexer import token_spans
from xero_lsp.ide.actions.action import Fix
from xero_lsp.ide.actions.site import Site


def add_semicolon(site: Site) -> Iterator[Fix]:
    """Whatever is absent is reported in the gap for it; only the trial tells whether that was a `;`."""
    if site.start != site.end:
        return
    declaration = site.unit.item.value.node
    if isinstance(declaration, nodes.TypeDeclaration):
        following = [_token_after(site, member) for member in declaration.members]
        if commas := [token for token in following if site.text_of(token) == ","]:
            yield Fix("Replace `,` with `;`", [site.replacing(comma, ";") for comma in commas])
    yield Fix("Add `;`", [site.inserting(site.start, ";")])


def _token_after(site: Site, member: nodes.FieldDeclaration | nodes.VariantDeclaration | nodes.Statement) -> nodes.Node:
    last = member.type if isinstance(member, nodes.FieldDeclaration) else member
    end = member.name.end if isinstance(member, nodes.VariantDeclaration) else last.end
    return nodes.Node(*next(token_spans(site.unit.item.value.text, end)))
