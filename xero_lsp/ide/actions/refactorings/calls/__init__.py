"""Refactorings of a function together with its calls, in every file of every program that has it.

Finding what to offer reads only the item under the cursor. The search for the calls (`programs.py`) and the proof
(`proof.py`) wait until an offer's edits are asked for.
"""

from collections.abc import Iterator
from typing import TypeGuard

from xero_core.sema.analysis.mentions import Symbol
from xero_core.sema.model import typed
from xero_core.sema.model.modules import Module
from xero_core.sema.model.operator_names import SPECIAL_METHODS
from xero_core.sema.model.symbols import Function
from xero_core.syntax import nodes
from xero_core.workspace import Workspace
from xero_lsp.ide.actions.action import Offer
from xero_lsp.ide.actions.refactorings import AUTOMATIC_REACH
from xero_lsp.ide.actions.refactorings.calls.inline_function import inline_offers
from xero_lsp.ide.actions.refactorings.calls.new_parameter import extra_argument_offers, selection_offers
from xero_lsp.ide.actions.refactorings.calls.parameters import parameter_offers
from xero_lsp.ide.actions.refactorings.calls.programs import CallSite, Programs, call_named_at
from xero_lsp.ide.actions.refactorings.selection import selected_expression
from xero_lsp.ide.actions.site import Site, innermost, trimmed
from xero_lsp.ide.shared.find.cursor import mentions_at
from xero_lsp.ide.shared.find.syntax_walk import last_name


def call_offers(
    workspace: Workspace, module: Module, start: int, end: int, portable: bool = False, is_automatic: bool = False
) -> Iterator[Offer]:
    """For a cursor or selection on a function's name, on a parameter, in a call, or around an expression."""
    start, end = trimmed(module.source, start, end)
    site = Site(module, start, end, portable)
    if is_automatic and len(site.unit.item.value.text) > AUTOMATIC_REACH:
        return

    def named(name: nodes.Node | None) -> Iterator[tuple[Programs, CallSite | None]]:
        pointed = mentions_at(module, site.base + name.start) if name else None
        if pointed and len(pointed.mentions) == 1 and _can_change(function := pointed.mentions[0].symbol):
            call = call_named_at(pointed.span, module, pointed.mentions[0].signature, portable)
            yield Programs(workspace, module, function, portable), call

    written = innermost(site.syntax_path, nodes.Call)
    declaration = innermost(site.syntax_path, nodes.FunctionDeclaration)
    callee = last_name(written.callee) if written else None
    for programs, call in named(callee):
        yield from extra_argument_offers(programs, call) if call else ()
        is_on_name = callee is not None and callee.start <= site.start and site.end <= callee.end
        if call and (is_on_name or site.is_exactly(call.syntax)):
            yield from inline_offers(programs, call)
    if declaration is None or not declaration.header.complete:
        return
    for programs, _ in named(declaration.name):
        if declaration.name.start <= site.start and site.end <= declaration.name.end:
            yield from inline_offers(programs, None)
        for index, parameter in enumerate(declaration.header.parameters):
            if parameter.start <= site.start and site.end <= parameter.end:
                yield from parameter_offers(programs, index)
        body = innermost(site.path, typed.Body) if start < end and not site.is_in_macro else None
        expression = selected_expression(site) if body and body.syntax is declaration else None
        yield from selection_offers(programs, site, expression) if expression else ()


def _can_change(symbol: Symbol) -> TypeGuard[Function]:
    """Whether it is the user's own, and is only ever called by its name."""
    if not isinstance(symbol, Function) or symbol.module.is_library or symbol.is_native or symbol.is_extern:
        return False
    return symbol.name not in SPECIAL_METHODS and (symbol.name != "main" or symbol.owner is not None)
