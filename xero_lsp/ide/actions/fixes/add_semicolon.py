"""`x = 1` becomes `x = 1;`, and `enum e { a, b }` becomes `enum e { a; b; }`."""

from collections.abc import Iterator

from xero_core.diagnostics.record import MissingSemicolon, facts_of
from xero_core.syntax import nodes
from xero_core.syntax.lexer import token_spans
from xero_lsp.ide.actions.action import Fix
from xero_lsp.ide.actions.site import Site
from xero_lsp.ide.shared.edit.edits import Edit
from xero_lsp.ide.shared.edit.lines import indentation_at


def add_semicolon(site: Site) -> Iterator[Fix]:
    if not facts_of(site.facts, MissingSemicolon):
        return
    declaration = site.unit.item.value.node
    if isinstance(declaration, nodes.TypeDeclaration) and site.text_of(site.token_after(site.start)) == ",":
        yield Fix("Replace `,` with `;`", list(_terminators(site, declaration)), keeps_meaning=True)
    yield Fix("Add `;`", [site.inserting(site.start, ";")], keeps_meaning=_ends_statement(site))


def _ends_statement(site: Site) -> bool:
    """Whether the next line starts anew. Within a line, or before an indented one, an operator may be missing."""
    source, here = site.source, site.base + site.start
    following, _ = next(token_spans(source.text, here))
    if following == len(source.text):
        return True
    is_indented = len(indentation_at(source, following)) > len(indentation_at(source, here))
    return source.line_of(following) > source.line_of(here) and not is_indented and not site.is_in_macro


def _terminators(site: Site, declaration: nodes.TypeDeclaration) -> Iterator[Edit]:
    """Edits that end every member in `;`, since commas between them are reported only once."""
    for member in declaration.members:
        if isinstance(member, nodes.FunctionDeclaration):
            continue
        end = member.type.end if isinstance(member, nodes.FieldDeclaration) else member.name.end
        if isinstance(member, nodes.VariantDeclaration) and member.payloads:
            end = site.token_after(member.payloads[-1].end).end
        following = site.token_after(end)
        if site.text_of(following) == ",":
            yield site.replacing(following, ";")
        elif site.text_of(following) != ";":
            yield site.inserting(end, ";")
