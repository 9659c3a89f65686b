"""Find references, and their highlights within one file."""

from enum import Enum, auto
from typing import NamedTuple

from xero_core.sema.analysis.mentions import Mention, Role
from xero_core.sema.model.modules import Module
from xero_core.sema.model.symbols import Local, ModuleValue
from xero_core.source import Span
from xero_core.workspace import Workspace
from xero_lsp.ide.shared.find.across_programs import views_of
from xero_lsp.ide.shared.find.occurrences import (
    declarations_of,
    is_parameter,
    is_self,
    occurrences_of,
    pointed_at,
    units_naming_arguments,
)


class Access(Enum):
    READ = auto()
    WRITE = auto()
    """Also the declaration of a variable or constant, which gives it its value."""
    NEITHER = auto()
    """Any other declaration."""


class Highlight(NamedTuple):
    span: Span
    access: Access


def references_at(workspace: Workspace, module: Module, offset: int, with_declaration: bool) -> list[Span]:
    """Where the symbol under the cursor is mentioned, in every program that has its file."""
    pointed = pointed_at(workspace, module, offset)
    if pointed is None:
        return []
    symbols = [mention.symbol for mention in pointed.mentions]
    views = views_of(workspace.program_finder([module.source.file]), module, symbols)
    found = [each for view in views for each in occurrences_of(view.symbols, view.units)]
    spans = [each.span for each in found if with_declaration or each.mention.role is not Role.DECLARATION]
    # A module's declaration is no mention, and the library is not searched.
    declarations = declarations_of(symbol for symbol in symbols if with_declaration and not is_self(symbol))
    return list(dict.fromkeys([*spans, *declarations]))


def highlights_at(workspace: Workspace, module: Module, offset: int) -> list[Highlight]:
    pointed = pointed_at(workspace, module, offset)
    if pointed is None:
        return []
    symbols = [mention.symbol for mention in pointed.mentions]
    units = module.units
    if isinstance(symbols[0], Local):
        units = [symbols[0].unit, *units_naming_arguments(units if is_parameter(symbols[0]) else ())]
    found = occurrences_of(symbols, units)
    return [Highlight(each.span, _access(each.mention)) for each in found if each.unit.module is module]


def _access(mention: Mention) -> Access:
    if mention.role is Role.DECLARATION:
        return Access.WRITE if isinstance(mention.symbol, Local | ModuleValue) else Access.NEITHER
    return Access.WRITE if mention.role is Role.WRITE else Access.READ
