"""`println（“hi”）；` becomes `println("hi");`. The text of strings and comments stays as it is."""

from collections.abc import Iterator
from itertools import chain

from xero_core.syntax.lexer import token_spans
from xero_core.syntax.look_alikes import ASCII_OF, as_ascii
from xero_lsp.ide.actions.action import Fix
from xero_lsp.ide.actions.foreign_texts import changes_foreign_text
from xero_lsp.ide.actions.site import Site
from xero_lsp.ide.shared.edit.edits import Edit

_QUOTES = ('"', "'")


def replace_look_alike(site: Site) -> Iterator[Fix]:
    """The fix for the whole file comes first, since whatever typed one look-alike has usually typed more."""
    offset, text = site.base + site.start, site.source.text
    units = [unit for unit in site.module.units if unit.item.value.problems]
    by_token = {
        (base + start, base + end): edits
        for base, item in [(unit.start, unit.item.value) for unit in units]
        for start, end in token_spans(item.text, 0)
        if (edits := _corrections(item.text[start:end], base + start))
    }
    own = next((edits for (start, end), edits in by_token.items() if start <= offset < end), None)
    if own is None:
        return
    in_code = [edits for edits in by_token.values() if not changes_foreign_text(text, edits[0])]
    if len(in_code) > 1 and own in in_code:
        yield Fix("Replace all look-alike punctuation", list(chain.from_iterable(in_code)), keeps_meaning=True)
    written, meant = "".join([text[edit.start : edit.end] for edit in own]), "".join([edit.text for edit in own])
    yield Fix(f"Replace `{written}` with `{meant}`", own, keeps_meaning=True)


def _corrections(token: str, start: int) -> list[Edit]:
    if token.isascii():
        return []
    indices = range(len(token)) if (quote := as_ascii(token[0])) not in _QUOTES else _ends_of_literal(token, quote)
    return [Edit(start + at, start + at + 1, ASCII_OF[token[at]]) for at in indices if token[at] in ASCII_OF]


def _ends_of_literal(token: str, quote: str) -> list[int]:
    """The indices of a literal's quotes. An unclosed one runs to its line's end, so the last quote in it closes it."""
    closing = [index for index in range(1, len(token)) if as_ascii(token[index]) == quote]
    return [0, *closing[-1:]]
