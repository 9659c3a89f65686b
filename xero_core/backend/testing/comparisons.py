"""Words a failed comparison. Long sides are shown around the place where they first differ."""

import re
from itertools import compress, count
from operator import ne

_LONGEST_WHOLE = 200
_CONTEXT = 60
_CUT = "..."
_QUOTED_OR_PUNCTUATION = re.compile(r""""(?:[^"\\]|\\.)*+"?|'(?:[^'\\]|\\.)*+'?|[][(){},]|: """)
_ESCAPE = re.compile(r"\\(?:u\{\w*\}?|x\w\w|.)")


def shortened(left: str, right: str) -> tuple[str, str, str]:
    """The two debug forms as a message shows them, and what it should add about their difference."""
    if max(len(left), len(right)) <= _CONTEXT:
        return left, right, ""
    same = next(compress(count(), map(ne, left, right)), min(len(left), len(right)))
    where = "" if left == right else _place_after(left[:same], left[same:], right[same:])
    note = where and f"; they first differ at {where}"
    if max(len(left), len(right)) <= _LONGEST_WHOLE:
        return left, right, note
    start = 0 if left == right or same <= _CONTEXT else same - _CONTEXT
    return _excerpt(left, start), _excerpt(right, start), note


def _excerpt(text: str, start: int) -> str:
    end = start + 2 * _CONTEXT
    return _CUT * (start > 0) + text[start:end] + _CUT * (end < len(text))


def _place_after(same: str, *rests: str) -> str:
    """Names the character or element that follows `same`. For any other value the excerpts must do."""
    if same.startswith('"'):
        is_inside_escape = _ESCAPE.sub("", same).endswith("\\")
        return f"index {len(_ESCAPE.sub('_', same)) - 1 - is_inside_escape}"
    if not same.startswith("["):
        return ""
    depth = index = 0
    is_map = False
    for mark in _QUOTED_OR_PUNCTUATION.findall(same):
        depth += (mark in "[({") - (mark in "])}")
        index += depth == 1 and mark == ","
        is_map |= depth == 1 and mark == ": "
    # One side ends here, and the other has a further element.
    index += depth == 1 and {rest[:1] for rest in rests} == {"]", ","}
    return f"{'entry' if is_map else 'index'} {index}"
