"""Gives an error the help that mends it, together with that mending as a `Replacement` for the editor.

It runs on finished diagnostics, so a program without errors never loads it. `syntax_errors.py` is for code that did
not parse. For the rest, `names.py` and `forms.py` propose code, and the first proposal that checks is the advice.
"""

from dataclasses import replace
from itertools import chain

from xero_core.diagnostics.codes import Code
from xero_core.diagnostics.record import Diagnostic, facts_of
from xero_core.sema.advice import forms, names
from xero_core.sema.advice.mistake import Mistake
from xero_core.sema.advice.syntax_errors import with_habits
from xero_core.sema.model.modules import Module
from xero_core.sema.resolve.suggestions import Guess

_MOST_ADVISED = 100
"""Each proposal costs a check, and a file may have thousands of errors."""

_PROPOSERS = {
    Code.UNDEFINED_NAME: (
        forms.printing,
        forms.construction,
        forms.enumeration,
        forms.appending,
        names.translations,
        names.in_library,
        names.guesses,
        forms.declaration,
    ),
    Code.UNDEFINED_MEMBER: (forms.construction, forms.enumeration, forms.appending, names.translations, names.guesses),
    Code.UNDEFINED_TYPE: (names.translations, names.in_library, names.guesses),
    Code.INVALID_CAST: (forms.counting,),
    Code.ARGUMENT_COUNT: (forms.counting, forms.defaulted),
    Code.INVALID_OPERANDS: (forms.concatenation, forms.truth, forms.repetition),
    Code.TYPE_MISMATCH: (forms.truth,),
    Code.NONE_VALUE: (forms.empty_braces,),
    Code.NO_MATCHING_OVERLOAD: (forms.concatenation, names.translations),
}


def advised(module: Module, diagnostics: list[Diagnostic], only: range | None) -> list[Diagnostic]:
    """With `only`, it passes over the errors that start at other offsets."""
    diagnostics = with_habits(module, diagnostics, only)
    found: list[Diagnostic] = []
    mended_to = tried = 0
    for diagnostic in diagnostics:
        if diagnostic.code in _PROPOSERS and diagnostic.span.start < mended_to:
            continue
        is_wanted = diagnostic.code in _PROPOSERS and (only is None or diagnostic.span.start in only)
        if is_wanted and (tried := tried + 1) <= _MOST_ADVISED:
            diagnostic, mended_to = _advised(Mistake(module, diagnostic, diagnostics))
        found.append(diagnostic)
    return found


def _advised(mistake: Mistake) -> tuple[Diagnostic, int]:
    """The diagnostic with its advice, and the offset up to which that mends later errors too."""
    diagnostic = mistake.diagnostic
    if not mistake.is_as_written:
        return diagnostic, 0
    proposals = chain.from_iterable(propose(mistake) for propose in _PROPOSERS[diagnostic.code])
    if best := next(filter(mistake.is_mended_by, proposals), None):
        return replace(diagnostic, help=best.help, facts=(*diagnostic.facts, best.replacement)), best.mends_to
    if advice := names.why_not_visible(mistake) or names.general_advice(mistake):
        return replace(diagnostic, help=advice, facts=()), 0  # It is no misspelling, so no other name may be offered.
    return replace(diagnostic, help="") if facts_of(diagnostic.facts, Guess) else diagnostic, 0
