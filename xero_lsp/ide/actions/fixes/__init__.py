"""Quick fixes, one to a file. Each goes by a diagnostic's code, place and facts, never by its wording."""

from collections.abc import Callable, Iterable, Iterator

from xero_core.diagnostics.codes import Code
from xero_core.diagnostics.record import Diagnostic, Replacement, facts_of
from xero_core.sema.analysis.unused_declarations import unused_declarations
from xero_core.sema.model.modules import Module
from xero_core.sema.reports import module_diagnostics
from xero_lsp.ide.actions.action import Action, Fix, Kind, Proposal
from xero_lsp.ide.actions.fixes.add_cast import add_cast, cast_index, cast_operand
from xero_lsp.ide.actions.fixes.add_match_arms import add_match_arms
from xero_lsp.ide.actions.fixes.add_result_type import add_fallible_result, add_result_type
from xero_lsp.ide.actions.fixes.add_semicolon import add_semicolon
from xero_lsp.ide.actions.fixes.add_trait_methods import add_trait_methods
from xero_lsp.ide.actions.fixes.add_use import add_use
from xero_lsp.ide.actions.fixes.change_original import change_original
from xero_lsp.ide.actions.fixes.correct_spelling import correct_spelling
from xero_lsp.ide.actions.fixes.create_function import create_function
from xero_lsp.ide.actions.fixes.create_member import create_field, create_variant
from xero_lsp.ide.actions.fixes.fit_arguments import fit_arguments
from xero_lsp.ide.actions.fixes.fit_call import call_macro, read_field
from xero_lsp.ide.actions.fixes.fit_fallible import add_question_mark, wrap_in_variant
from xero_lsp.ide.actions.fixes.follow_advice import follow_advice
from xero_lsp.ide.actions.fixes.make_reference import make_reference
from xero_lsp.ide.actions.fixes.remove_declaration import remove_declaration
from xero_lsp.ide.actions.fixes.remove_unreachable import remove_unreachable
from xero_lsp.ide.actions.fixes.remove_unused import remove_unused
from xero_lsp.ide.actions.fixes.replace_look_alike import replace_look_alike
from xero_lsp.ide.actions.fixes.use_dropped_value import handle_failure, use_value
from xero_lsp.ide.actions.site import Site
from xero_lsp.ide.shared.find.diagnostics import diagnostics_near

_MOST_DIAGNOSTICS = 20
"""Each fix costs a trial, and a selection may hold thousands of diagnostics."""

_FIXES: dict[Code, tuple[Callable[[Site], Iterable[Fix]], ...]] = {
    Code.INVALID_CHAR_LITERAL: (replace_look_alike,),
    Code.INVALID_CHARACTER: (replace_look_alike,),
    Code.INVALID_OPERANDS: (cast_index, cast_operand, add_question_mark),
    Code.MISPLACED_JUMP: (add_fallible_result,),
    Code.MISSING_REFERENCE: (fit_arguments,),
    Code.NO_MATCHING_OVERLOAD: (fit_arguments, add_question_mark),
    Code.NON_EXHAUSTIVE_MATCH: (add_match_arms,),
    Code.NOT_ITERABLE: (add_question_mark,),
    Code.SYNTAX: (add_semicolon,),
    Code.TYPE_MISMATCH: (add_cast, fit_arguments, add_question_mark, wrap_in_variant, add_result_type),
    Code.UNCLOSED_STRING: (replace_look_alike,),
    Code.UNDEFINED_MEMBER: (
        read_field,
        add_question_mark,
        correct_spelling,
        create_field,
        create_variant,
        create_function,
    ),
    Code.UNDEFINED_NAME: (call_macro, add_use, correct_spelling, create_function),
    Code.UNDEFINED_TYPE: (add_use, correct_spelling),
    Code.UNREACHABLE_CODE: (remove_unreachable,),
    Code.UNSATISFIED_TRAIT: (add_trait_methods,),
    Code.LOOP_VARIABLE_ASSIGNED: (make_reference,),
    Code.LOST_CHANGE: (change_original,),
    Code.NO_EFFECT: (use_value,),
    Code.UNUSED_DECLARATION: (remove_declaration,),
    Code.UNUSED_NAME: (remove_unused,),
    Code.UNUSED_RESULT: (handle_failure,),
}


def proposed_fixes(module: Module, start: int, end: int, portable: bool) -> list[Proposal]:
    """Fixes for the diagnostics that touch the range, or else for those on its line. Each one's best comes first."""
    diagnostics = module_diagnostics(module)
    if not any(one.is_error for one in diagnostics):
        diagnostics += unused_declarations(module)
    fixable = [one for one in diagnostics if one.code in _FIXES or facts_of(one.facts, Replacement)]
    found = diagnostics_near(fixable, start, end)
    return [
        proposal for diagnostic in found[:_MOST_DIAGNOSTICS] for proposal in fixes_for(module, diagnostic, portable)
    ]


def fixes_for(module: Module, diagnostic: Diagnostic, portable: bool) -> Iterator[Proposal]:
    site = Site(module, diagnostic.span.start, diagnostic.span.end, portable, diagnostic.facts)
    for propose in (follow_advice, *_FIXES.get(diagnostic.code, ())):
        for fix in propose(site):
            action = Action(fix.title, Kind.FIX, fix.edits, diagnostic, fix.module, keeps_meaning=fix.keeps_meaning)
            yield Proposal(action)
