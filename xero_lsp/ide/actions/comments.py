"""The rule that every action's edits pass through: no comment is lost, and a `#!` line stays first."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence

from xero_core.sema.model.modules import Module
from xero_core.source import Source
from xero_core.syntax.documentation import script_line_end
from xero_core.syntax.lexer import BYTE_ORDER_MARK, Comment, comments
from xero_lsp.ide.shared.edit.edits import Edit, Movement, apply_edits, in_order
from xero_lsp.ide.shared.edit.lines import indentation_at


def keeping_comments(module: Module, edits: list[Edit]) -> list[Edit] | None:
    """`edits`, with each comment that they would delete put on a line above its code. None if one is still lost."""
    source = module.source
    if any(edit.start < script_line_end(source.text) for edit in edits):
        return None
    start, end = _surroundings(module, edits)
    written = comments(source.text, start, end) if source.text.find("#", start, end) >= 0 else []
    if not written:
        return edits
    lost = _lost(source, written, edits, start, end)
    if not lost:
        return edits
    edits = _restoring(source, written, in_order(edits), lost)
    return None if _lost(source, written, edits, start, end) else edits


def without_comments(code: str) -> str:
    """The code without its comments, for a second copy of it."""
    for start, end in reversed(comments(code)):
        is_block = code.startswith("##", start)
        code = code[:start] + " " + code[end:] if is_block else code[:start].rstrip(" \t") + code[end:]
    return code


def _surroundings(module: Module, edits: list[Edit]) -> tuple[int, int]:
    """The stretch of the items on the edited lines and of the next item, which holds the comment that trails them."""
    source, starts = module.source, module.tree.starts
    first_line = source.line_of(min((edit.start for edit in edits), default=0))
    first = bisect_right(starts, source.line_start(first_line)) - 1
    after = bisect_right(starts, max((edit.end for edit in edits), default=0)) + 1
    return starts[first], starts[after] if after < len(starts) else len(source.text)


def _lost(source: Source, written: list[Comment], edits: list[Edit], start: int, end: int) -> Counter[str]:
    edited = apply_edits(source, edits).text[start : Movement(edits).of(end)]
    lost = Counter(_wording(source.text, comment) for comment in written)
    return lost - Counter(_wording(edited, comment) for comment in comments(edited))


def _wording(text: str, comment: Comment) -> str:
    """The comment's words without their spacing, since a block comment that is moved may be indented anew."""
    return " ".join(text[comment.start : comment.end].split())


def _restoring(source: Source, written: list[Comment], edits: list[Edit], lost: Counter[str]) -> list[Edit]:
    starts, line_end = [edit.start for edit in edits], source.newline
    lines: dict[int, list[str]] = defaultdict(list)
    places: dict[Edit, int] = {}
    for comment in written:
        index, wording = bisect_right(starts, comment.start) - 1, _wording(source.text, comment)
        if index < 0 or edits[index].end < comment.end or not lost[wording]:
            continue
        lost[wording] -= 1
        edit = edits[index]
        if edit not in places:
            places[edit] = _line_start_above(source, edit.start, [*written, *edits])
        lines[places[edit]].append(indentation_at(source, edit.start) + source.text[comment.start : comment.end])
    above = {offset: line_end.join([*texts, ""]) for offset, texts in lines.items()}
    restored = [edit._replace(text=above.pop(edit.start, "") + edit.text) for edit in edits]
    return restored + [Edit(offset, offset, text) for offset, text in above.items()]


def _line_start_above(source: Source, offset: int, obstacles: Sequence[Comment | Edit]) -> int:
    """The nearest start of a line, at or before `offset`, that is neither in a block comment nor in replaced text."""
    start = source.line_start(source.line_of(offset))
    for obstacle in sorted(obstacles, key=lambda one: one.start, reverse=True):
        if obstacle.start < start < obstacle.end:
            start = source.line_start(source.line_of(obstacle.start))
    return start or int(source.text.startswith(BYTE_ORDER_MARK))
