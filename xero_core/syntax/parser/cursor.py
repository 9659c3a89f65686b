"""The parser's place among the tokens, and the rules that make one mistake give one diagnostic."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from typing import Final, TypeVar

from xero_core.diagnostics.codes import Code
from xero_core.diagnostics.record import MissingSemicolon, Problem
from xero_core.syntax.limits import MAX_NESTING, nesting_problem
from xero_core.syntax.nodes import Name, Node
from xero_core.syntax.parser.habits import habit_help
from xero_core.syntax.parser.layout import Layout
from xero_core.syntax.tokens import (
    CHAR,
    CLOSERS,
    DECLARATION_KEYWORDS,
    END,
    FORMAT,
    INVALID,
    KEYWORDS,
    NAME,
    OPENERS,
    STRING,
    Tokens,
)

_Parsed = TypeVar("_Parsed")
_LONGEST_QUOTE: Final = 40
_LONGEST_LOOK_BACK: Final = 40


class _RanIntoNextStatementError(Exception):
    def __init__(self, token: int) -> None:
        self.token = token


class Cursor:
    """Tokens are given by index. Offsets that methods take and return are relative to the current item."""

    __slots__ = (
        "_ending",
        "_given_up_at",
        "_is_too_deep",
        "_last_failure",
        "_lexical_errors",
        "_may_cut",
        "_semicolon_at",
        "base",
        "depth",
        "ends",
        "explained_problems",
        "first_unclosed_brace",
        "has_spare_brace",
        "has_stray_commas",
        "in_builtins",
        "in_condition",
        "in_pattern",
        "in_value_braces",
        "is_muted",
        "is_silent",
        "kinds",
        "layout",
        "position",
        "problems",
        "starts",
        "statement_start",
        "texts",
        "value_start",
    )

    def __init__(self, text: str, tokens: Tokens, in_builtins: bool, ending: str = "the end of the file") -> None:
        self.kinds = [*tokens.kinds, END, END]  # So that a peek needs no bounds check.
        self.texts = tokens.texts
        self.starts = tokens.starts
        self.ends = tokens.ends
        self.layout = Layout(text, tokens)
        self.in_builtins = in_builtins
        self._ending = ending
        self._lexical_errors = [problem.start for problem in tokens.problems]
        self.begin_item(0, 0, len(self.kinds))

    def begin_item(self, position: int, base: int, first_unclosed_brace: int) -> None:
        self.position = self.statement_start = position
        self.base = base
        self.first_unclosed_brace = first_unclosed_brace
        self.problems: list[Problem] = []
        self.explained_problems: list[Problem] = []  # By a lexical error.
        self.depth = 0
        self.has_spare_brace = False  # A `}` after the item closes nothing, so one inside it may be too many.
        self.has_stray_commas = False  # Commas between all members or arms are one mistake.
        self.in_condition = False
        self.in_pattern = False
        self.in_value_braces = False  # A `}` may end an expression here, as in a struct literal.
        self.value_start = -1  # The statement that starts at this token may be a block's value instead.
        self.is_muted = False  # The current statement has had its error.
        self.is_silent = False  # What is being parsed is only a guess.
        self._is_too_deep = False
        self._may_cut = False
        self._last_failure = -1
        self._semicolon_at = -1
        self._given_up_at = 0

    # Moving

    @property
    def kind(self) -> str:
        return self.kinds[self.position]

    def peek(self, distance: int = 1) -> str:
        return self.kinds[self.position + distance]

    def start(self) -> int:
        return self.starts[self.position] - self.base

    def end(self) -> int:
        """The end of all that has been parsed."""
        end = self.ends[self.position - 1] - self.base
        return end if end > self._given_up_at else self._given_up_at

    def at_word(self, word: str) -> bool:
        """Whether the cursor is at `word`, which is a keyword only in some places."""
        return self.kinds[self.position] == NAME and self.texts[self.position] == word

    def accept(self, kind: str) -> bool:
        if self.kinds[self.position] != kind:
            return False
        self.position += 1
        return True

    def expect(self, kind: str, help: str = "") -> bool:
        if self.kinds[self.position] != kind:
            self.fail(f"`{kind}`", help)
            return False
        self.position += 1
        return True

    def name(self, expected: str = "a name") -> Name:
        position = self.position
        kind = self.kinds[position]
        if kind == NAME:
            self.position = position + 1
            return Name(self.starts[position] - self.base, self.ends[position] - self.base, self.texts[position])
        start = self.end()
        if kind in KEYWORDS and self.peek() in (":", ":=", "(", ";", "in") and not self.layout.starts_line(position):
            self.fail(expected, f"`{kind}` is a keyword; choose another name")
            self.position += 1
            return Name(start, self.end(), "")
        self.fail(expected)
        if kind == INVALID and not self.at_next_statement():
            self.position += 1
        return Name(*self.gap(), "")

    def gap(self) -> tuple[int, int]:
        """The room left for something absent. Every node that is still open stretches over it."""
        self._given_up_at = self.layout.gap_end(self.position - 1) - self.base
        return self.ends[self.position - 1] - self.base, self._given_up_at

    def open_bracket(self) -> bool:
        """Step over a bracket; the caller lowers `depth` again. False if it nests too deep: its content is skipped."""
        self.position += 1
        self.depth += 1
        if self.depth <= MAX_NESTING:
            return True
        if not self._is_too_deep:
            self.problems.append(nesting_problem(self.starts[self.position - 1] - self.base, self.end()))
        self._is_too_deep = self.is_muted = True
        self._skip_content()
        return False

    def _skip_content(self) -> None:
        brackets, braces = 0, int(self.kinds[self.position - 1] == "{")
        while (kind := self.kind) != END and (brackets or kind not in CLOSERS):
            if not braces and kind in (";", "}"):
                return
            if kind in DECLARATION_KEYWORDS and (self.lacks_brace or not braces) and self.at_next_statement():
                return
            brackets += (kind in OPENERS) - (kind in CLOSERS)
            braces += (kind == "{") - (kind == "}")
            self.position += 1

    # Layout

    @property
    def lacks_brace(self) -> bool:
        """Whether the item has opened a brace that the file never closes."""
        return self.position > self.first_unclosed_brace

    def at_line_start(self) -> bool:
        return self.kind == END or self.layout.starts_line(self.position)

    def at_next_statement(self) -> bool:
        """Whether the token starts a line that is not indented as a continuation of the current statement."""
        return self.kind == END or self._starts_new_statement(self.position)

    def _starts_new_statement(self, token: int) -> bool:
        layout = self.layout
        return (
            token > self.statement_start
            and layout.starts_line(token)
            and layout.indent(token) <= layout.indent(self.statement_start)
        )

    # Errors

    @property
    def has_failed_here(self) -> bool:
        return self._last_failure == self.position

    def clause(self, rule: Callable[[Cursor], _Parsed]) -> _Parsed:
        """Run `rule`. If it fails on a later line that reads as a statement of its own, run it again without that line.

        So `point.` at the end of a line does not take `count` from `count: i32 = 1;` on the next.
        """
        position, depth = self.position, self.depth
        self._may_cut = True
        try:
            return rule(self)
        except _RanIntoNextStatementError as overrun:
            self.position, self.depth, self._may_cut, self.in_pattern = position, depth, False, False
            kind, self.kinds[overrun.token] = self.kinds[overrun.token], END
            try:
                return rule(self)
            finally:
                self.kinds[overrun.token] = kind
        finally:
            self._may_cut = False

    def forbid_cut(self) -> None:
        """Keeps `clause` from parsing a rule with a block again, which for nested blocks takes exponential time."""
        self._may_cut = False

    def fail(self, expected: str, help: str = "") -> None:
        """Report that the current token is not what the grammar wants."""
        if self.at_next_statement():
            self.fail_after_previous(expected, help)
        else:
            self.complain(f"expected {expected}, found {self._found()}", help or self._habit_help())

    def fail_after_previous(self, expected: str, help: str = "") -> None:
        end = self.ends[self.position - 1] - self.base
        facts = (MissingSemicolon(),) if self._semicolon_at == self.position else ()
        message = f"expected {expected}, found {self._found()}"
        self.report(Problem(Code.SYNTAX, end, end, message, help=help or self._habit_help(), facts=facts))

    def allow_semicolon(self) -> None:
        """Note that the grammar would take a `;` here, so that a failure here offers to add one."""
        self._semicolon_at = self.position

    def fail_for_semicolon(self, help: str = "") -> None:
        self.allow_semicolon()
        self.fail_after_previous("`;`", help)

    def complain(self, message: str, help: str = "") -> None:
        """Report a syntax error on the current token."""
        self.report(Problem(Code.SYNTAX, self.start(), self.ends[self.position] - self.base, message, help=help))

    def complain_of(self, node: Node, message: str, help: str = "") -> None:
        """Report a syntax error on something that has been parsed."""
        self.report(Problem(Code.SYNTAX, node.start, node.end, message, help=help))

    def report(self, problem: Problem) -> None:
        """Keep a syntax error, unless it may follow from another in its statement or at its token."""
        if not self.is_muted:
            if self._may_cut:
                self._cut_at_new_statement()
            if not (self.is_silent or self._is_too_deep or self._echoes_last_failure()):
                (self.explained_problems if self._follows_lexical_error() else self.problems).append(problem)
        self.is_muted = True
        self._last_failure = self.position

    def _habit_help(self) -> str:
        if self.is_muted or self.at_line_start():
            return ""
        first = max(self.statement_start, self.layout.line_head(self.position), self.position - _LONGEST_LOOK_BACK)
        return habit_help(self.kinds[first : self.position], self.layout.rest_of_line(self.position))

    def _cut_at_new_statement(self) -> None:
        head = self.layout.line_head(self.position)
        if head == self.position or self.kinds[head] != NAME or not self._starts_new_statement(head):
            return
        line = self.layout.rest_of_line(head)
        ends = (";", "{", "}") if line[1:2] == [NAME] else (";", "{")  # Two words begin a trait or a macro.
        if line[-1] in ends and all(line.count(left) >= line.count(right) for left, right in ("()", "[]", "{}")):
            raise _RanIntoNextStatementError(head)

    def _echoes_last_failure(self) -> bool:
        """Whether the cursor is at the last error, or on what that left of its line."""
        last, layout = self._last_failure, self.layout
        if last in (-1, self.position):
            return last == self.position
        is_debris = self.kinds[last] in ("{", "}") or self.kind in CLOSERS or self.position == self.statement_start
        return is_debris and not layout.starts_line(last) and layout.line_head(last) == layout.line_head(self.position)

    def _follows_lexical_error(self) -> bool:
        index = bisect_left(self._lexical_errors, self.starts[self.statement_start])
        if index == len(self._lexical_errors):
            return False
        # One further along counts too: in `"a"b";` the quote that is left over explains the `b`.
        rest = [] if self.at_next_statement() else self.layout.rest_of_line(self.position)
        last = self.position - 1 + (rest.index(";") + 1 if ";" in rest else len(rest))
        return self._lexical_errors[index] < self.ends[last]

    def _found(self) -> str:
        text = self.texts[self.position]
        if not text:
            return self._ending
        if self.kind == END:
            return "the end of the line"
        if self.kind == FORMAT:
            return "a format string"
        if self.kind in (STRING, CHAR):
            return f"a {self.kind}"
        return f"`{text}`" if len(text) <= _LONGEST_QUOTE else f"`{text[:_LONGEST_QUOTE]}...`"
