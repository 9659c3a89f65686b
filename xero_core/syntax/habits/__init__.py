"""Finds the forms of other languages in code that did not parse, each with its rewrite: `x++;` gives `x += 1;`.

The parser knows nothing of this, so valid programs pay nothing for it. A finder looks at the tokens round one token
of a `Draft`, and answers only for what is valid nowhere. `sema/advice/` makes the diagnostics.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence

from xero_core.syntax.habits import (
    comments,
    expressions,
    functions,
    literals,
    loops,
    matches,
    modules,
    types,
    variables,
)
from xero_core.syntax.habits.draft import Draft, Habit
from xero_core.syntax.tokens import INVALID, NAME

_Finder = Callable[[Draft, int], Habit | None]

_AT_A_STATEMENT: tuple[_Finder, ...] = (
    loops.label,
    functions.function_header,
    variables.declared_by_word,
    variables.declared_by_type,
    variables.several_at_once,
    modules.word_before_declaration,
    functions.last_value,
)
_AT_A_FIRST_WORD: dict[str, tuple[_Finder, ...]] = {
    **dict.fromkeys(("import", "from", "using", "package", "use", "mod"), (modules.import_line,)),
    **dict.fromkeys(("raise", "throw"), (expressions.exception,)),
    "do": (loops.tested_last,),
    "pass": (loops.empty_body,),
    "class": (modules.indented_class,),
    "typedef": (modules.named_struct,),
    "assert": (expressions.assertion,),
    "type": (modules.struct_after_name,),
    "return": (functions.several_results,),
    "impl": (functions.implementation,),
    "switch": (matches.switch,),
}
_ANYWHERE: dict[str, tuple[_Finder, ...]] = {
    **dict.fromkeys(("elif", "else", "while", "for"), (loops.header,)),
    **dict.fromkeys(("and", "or"), (expressions.logical_word,)),
    **dict.fromkeys(('""', "''"), (comments.triple_quotes,)),
    **dict.fromkeys(("+", "-"), (variables.step_by_one,)),
    **dict.fromkeys(("==", "!="), (expressions.strict_comparison,)),
    **dict.fromkeys(("|", "||", NAME), (expressions.short_function,)),
    "if": (expressions.choice_after_value, loops.header),
    "match": (loops.header, matches.arms),
    "not": (expressions.negation_word,),
    "as": (expressions.cast_with_as,),
    "vec": (literals.array_macro,),
    "/": (comments.comment,),
    "*": (expressions.power, expressions.dereference),
    "new": (expressions.construction_word, expressions.short_function),
    "parse": (expressions.parsing, expressions.short_function),
    "is": (expressions.unlike_none,),
    "?": (expressions.default_value, expressions.choice),
    "in": (expressions.membership,),
    ":=": (literals.typed_container,),
    "&": (expressions.changeable_reference,),
    ":": (types.written_type, expressions.named_argument),
    "->": (types.written_type, expressions.arrow_to_member),
    "(": (expressions.cast_in_parentheses, expressions.short_function),
    "[": (expressions.slice_with_colon, literals.repeated_element),
    "{": (literals.braced_literal,),
    INVALID: (literals.single_quotes, literals.backquotes, literals.suffixed_number),
}
"""By a token's spelling, or else by its kind."""

_KEEPING_MEANING: set[_Finder] = {
    expressions.arrow_to_member,
    expressions.logical_word,
    expressions.named_argument,
    expressions.negation_word,
    expressions.strict_comparison,
    matches.arms,
    types.written_type,
    variables.declared_by_word,
    variables.step_by_one,
}
"""Those whose rewrite only spells the same thing in Xero, so that nobody has to review it. Any other finder
decides that for each habit that it finds."""


_FARTHEST = 1500
"""How many characters from an error a habit may start, unless it is a `match`. It keeps a long item cheap to edit."""


def habits_in(draft: Draft, errors: Sequence[int]) -> Iterator[Habit]:
    """Those that explain one of the errors, given by their sorted offsets. What one rewrites holds no other."""
    return (habit for habit in _habits_near(draft, errors) if _has_error(errors, *habit.reach))


def _has_error(errors: Sequence[int], start: int, end: int) -> bool:
    return bisect_left(errors, start) < bisect_right(errors, end)


def _habits_near(draft: Draft, errors: Sequence[int]) -> Iterator[Habit]:
    taken: list[tuple[int, int]] = []
    for token in range(draft.count):
        start, word = draft.starts[token], draft.words[token]
        if word != "match" and not _has_error(errors, start - _FARTHEST, start + _FARTHEST):
            continue
        if taken:
            taken = [stretch for stretch in taken if stretch[1] > start]
            if any(first <= start for first, _ in taken):
                continue
        finders = _ANYWHERE.get(word) or _ANYWHERE.get(draft.kinds[token], ())
        if word != "/" and draft.starts_statement(token):
            finders = (*_AT_A_FIRST_WORD.get(word, ()), *_AT_A_STATEMENT, *finders)
        for finder in finders:
            if habit := finder(draft, token):
                yield habit._replace(keeps_meaning=habit.keeps_meaning or finder in _KEEPING_MEANING)
                is_whole = finder in (comments.comment, comments.triple_quotes) or not habit.changes
                taken += [habit.reach] if is_whole else [(one.start, one.end) for one in habit.changes]
                if any(first <= start < end for first, end in taken):
                    break
