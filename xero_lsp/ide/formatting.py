"""The smallest edits that format a module, or some of its lines."""

import re
from collections.abc import Iterator

from xero_core.format import Respacing, respacings, syntax_errors
from xero_core.sema.model.modules import Module
from xero_core.source import Source
from xero_lsp.ide.shared.edit.edits import Edit

_CHARACTER = re.compile(r"\r\n|.", re.DOTALL)
"""One character, where a CRLF counts as one, since an edit cannot begin or end inside it."""


def format_module(module: Module) -> list[Edit]:
    """The edits that format the module; none if it has syntax errors."""
    if not module.tree.items or syntax_errors(module.tree):
        return []
    return [edit for respacing in respacings(module.tree) for edit in _edits(module.source.text, respacing)]


def format_range(module: Module, start: int, end: int) -> list[Edit]:
    """Those of the module's edits that lie within the lines of the range."""
    source = module.source
    start = source.line_start(source.line_of(start))
    end = _next_line_start(source, max(start, end - 1))
    return [edit for edit in format_module(module) if start <= edit.start < end and edit.end <= end]


def _next_line_start(source: Source, offset: int) -> int:
    """Where the next line starts. After the last, that is past the end of the text, where a line end may be added."""
    line = source.line_of(offset) + 1
    return source.line_start(line) if line < source.line_count else len(source.text) + 1


def _edits(text: str, respacing: Respacing) -> Iterator[Edit]:
    """The edits for one gap. Indentation is edited apart from the line end above, as a range may hold only one."""
    start, end, new = respacing
    old = text[start:end]
    old_cut, new_cut = _last_line_start(old), _last_line_start(new)
    if old_cut and new_cut:
        yield from _difference(start, old[:old_cut], new[:new_cut])
        yield from _difference(start + old_cut, old[old_cut:], new[new_cut:])
    else:
        yield from _difference(start, old, new)


def _last_line_start(text: str) -> int:
    return max(text.rfind("\n"), text.rfind("\r")) + 1


def _difference(start: int, old: str, new: str) -> Iterator[Edit]:
    if old == new:
        return
    removed, added = _CHARACTER.findall(old), _CHARACTER.findall(new)
    end = start + len(old)
    while removed and added and removed[0] == added[0]:
        start += len(added[0])
        del removed[0], added[0]
    while removed and added and removed[-1] == added[-1]:
        end -= len(added[-1])
        del removed[-1], added[-1]
    yield Edit(start, end, "".join(added))
