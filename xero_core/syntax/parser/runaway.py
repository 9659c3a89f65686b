"""Spots megabytes of nested brackets before they are cut into tokens, which would take gigabytes."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import Final

from xero_core.diagnostics.record import Problem
from xero_core.syntax.lexer import token_spans
from xero_core.syntax.limits import MAX_NESTING, first_deeper, nesting_problem

_RUNAWAY_DEPTH: Final = 100_000
"""The depth at which parsing is given up. It is far more than the brackets that a broken file leaves open by mistake.
"""


def runaway_nesting(text: str, start: int, end: int) -> Problem | None:
    """The error for brackets that nest absurdly deep. `start` must not lie inside a token or comment."""
    if sum([text.count(opener, start, end) for opener in "([{"]) <= _RUNAWAY_DEPTH:
        return None
    # Characters are much quicker to count than tokens, but some stand in strings and comments.
    if first_deeper(re.sub(r"[^][(){}]+", "", text[start:end]), _RUNAWAY_DEPTH) is None:
        return None
    if first_deeper(_tokens(text, start), _RUNAWAY_DEPTH) is None:
        return None
    too_deep = first_deeper(_tokens(text, start), MAX_NESTING)
    return nesting_problem(*next(islice(token_spans(text, start), too_deep, None)))


def _tokens(text: str, start: int) -> Iterable[str]:
    for near, far in token_spans(text, start):
        yield text[near:far]
