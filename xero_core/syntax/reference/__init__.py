"""The parser that runs `grammar.peg`. It is slow and stops at the first error, but it defines the language."""

from __future__ import annotations

from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from xero_core.bulk_work import bulk_work
from xero_core.diagnostics.codes import Code, Severity
from xero_core.diagnostics.record import Diagnostic, Problem
from xero_core.source import Source
from xero_core.syntax.lexer import lex, token_spans, with_holes_opened
from xero_core.syntax.limits import MAX_NESTING, MEBIBYTE, first_deeper, nesting_problem, size_problem
from xero_core.syntax.nodes import SyntaxTree
from xero_core.syntax.reference.building import build_items
from xero_core.syntax.reference.parts import RefusedError
from xero_core.syntax.tokens import Tokens

if TYPE_CHECKING:
    from parsimonious import Grammar

_MAX_FILE_BYTES = MEBIBYTE


def parse_by_grammar(source: Source, *, builtins: bool = False) -> SyntaxTree | Diagnostic:
    """The tree that `parse` gives for a valid file, without its warnings; otherwise the first error."""
    from parsimonious import ParseError

    if too_large := size_problem(source.text, _MAX_FILE_BYTES):
        return too_large.placed(source, 0)
    # The lexer only guards the depth, and words an error that the grammar has found.
    tokens = lex(source.text)
    if too_deep := _nesting_problem(with_holes_opened(tokens)):
        return too_deep.placed(source, 0)
    with bulk_work():
        try:
            items, starts = build_items(_grammar(builtins).parse(source.text))
        except ParseError as error:
            return _rejection(source.text, tokens, error.pos).placed(source, 0)
        except RefusedError as error:
            return error.problem.placed(source, 0)
    return SyntaxTree(source, items, starts, builtins)


@cache
def _grammar(builtins: bool) -> Grammar:
    from parsimonious import Grammar

    rules = files("xero_core.syntax").joinpath("grammar.peg").read_text(encoding="utf-8")
    return Grammar(rules + ('in_builtins = ""' if builtins else ""))


def _nesting_problem(tokens: Tokens) -> Problem | None:
    index = first_deeper(tokens.kinds, MAX_NESTING)
    return None if index is None else nesting_problem(tokens.starts[index], tokens.ends[index])


def _rejection(text: str, tokens: Tokens, farthest: int) -> Problem:
    """`farthest` is the last place at which the grammar tried a rule."""
    start, end = next(token_spans(text, farthest))
    for problem in tokens.problems:
        if problem.start < end and problem.code.severity is Severity.ERROR:
            return problem
    return Problem(Code.SYNTAX, start, end, "the grammar can follow the file no further than here")
