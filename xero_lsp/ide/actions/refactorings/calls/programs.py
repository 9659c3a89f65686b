"""A function's calls in every program that has it, and the edits of all those programs as one proven whole."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from typing import NamedTuple

from xero_core.sema.effects.analysis import EffectAnalysis
from xero_core.sema.model import typed
from xero_core.sema.model.modules import Module, Unit, can_be_imported
from xero_core.sema.model.symbols import Function, Signature
from xero_core.sema.model.types import Type, is_view
from xero_core.sema.semantics import signature_of
from xero_core.source import Source, Span
from xero_core.syntax import nodes
from xero_core.syntax.lexer import comments
from xero_core.workspace import Workspace
from xero_core.workspace.program_finder import ProgramFinder
from xero_lsp.ide.actions.action import FileEdits
from xero_lsp.ide.actions.comments import keeping_comments
from xero_lsp.ide.actions.refactorings.calls.code import Splices, outermost
from xero_lsp.ide.actions.refactorings.calls.proof import CopyProof, EditedFile
from xero_lsp.ide.actions.site import Site, innermost
from xero_lsp.ide.rename.differences import Change
from xero_lsp.ide.rename.symbols import views_with_ties
from xero_lsp.ide.shared.edit.edits import apply_edits
from xero_lsp.ide.shared.edit.refusals import (
    Refusal,
    require_all_found,
    require_legible,
    require_no_hard_links,
    require_readable,
)
from xero_lsp.ide.shared.find.across_programs import View
from xero_lsp.ide.shared.find.occurrences import Occurrence, identity_of, occurrences_named
from xero_lsp.ide.shared.find.syntax_walk import last_name
from xero_lsp.ide.shared.show.place_names import place_of


class CallSite(NamedTuple):
    site: Site
    """Covers the whole call."""
    syntax: nodes.Call
    signature: Signature

    @property
    def span(self) -> Span:
        return self.site.unit.span_of(self.syntax)

    @property
    def place(self) -> str:
        return place_of(self.span)

    @property
    def node(self) -> typed.Call | None:
        """None if the call has an error, or only a specialisation or an expansion decides it."""
        return next(iter(self.nodes_among(self.site.path)), None)

    def nodes_among(self, checked: Iterable[typed.Node]) -> list[typed.Call]:
        """A `for` over a map puts a call of `keys` around it, with the same syntax. That one is left out."""
        calls = [one for one in checked if isinstance(one, typed.Call) and one.syntax is self.syntax]
        return [one for one in calls if not one.signature.function.is_native]

    @property
    def passed_types(self) -> tuple[Type, ...]:
        """Those of the parameters: as declared, unless the call is always of one specialisation."""
        return (self.signature if self.node else signature_of(self.signature.function)).passed_types

    def has_noticed_captures(self, analysis: EffectAnalysis) -> bool:
        """Whether it is in an inner function for which it shows what is captured, and in which order."""
        closures = [node.signature.function.closure for node in self.site.path if isinstance(node, typed.Body)]
        captured = [local.type for closure in closures if closure for local in closure.copies]
        return any(is_view(type) or analysis.hooks.has_visible_lifetime(type) for type in captured)


def call_named_at(span: Span, module: Module, signature: Signature | None, portable: bool) -> CallSite | None:
    """The call whose function is named at `span`."""
    site = Site(module, span.start, span.end, portable)
    call = innermost(site.syntax_path, nodes.Call)
    name = last_name(call.callee) if call else None
    if call is None or name is None or signature is None or not site.is_exactly(name):
        return None
    return CallSite(site.at(call), call, signature)


class Programs:
    """The programs that have a function. Nothing is searched until it is asked for."""

    def __init__(self, workspace: Workspace, module: Module, function: Function, portable: bool) -> None:
        self._workspace, self._module, self.function = workspace, module, function
        self.portable = portable
        self.analysis_of = cache(EffectAnalysis)

    @cached_property
    def functions(self) -> list[Function]:
        """The function as each program has it, with the methods that traits tie to it."""
        return [one for view in self._views for one in view.symbols if isinstance(one, Function)]

    @cached_property
    def occurrences(self) -> list[Occurrence]:
        """Where the functions are mentioned, apart from their declarations."""
        wanted, declared = set(map(identity_of, self.functions)), {one.span for one in self.functions}
        # A place comes again for each specialisation. Its first occurrence is the one as written.
        mentioning = [one for one in self._namesakes if identity_of(one.mention.symbol) in wanted]
        own = {(one.unit, one.span): one for one in reversed(mentioning)}
        for unit, span, mention in self._namesakes:
            if (unit, span) in own and not unit.is_use and identity_of(mention.symbol) not in wanted:
                raise Refusal(f"`{span.text}` at {place_of(span)} also stands for another function")
        return [one for one in reversed(own.values()) if one.span not in declared]

    @cached_property
    def calls(self) -> list[CallSite]:
        """Each comes before any call whose arguments it is in."""
        found = []
        for unit, span, mention in self.occurrences:
            if unit.module.is_library:
                raise Refusal(f"the library calls `{span.text}`, at {place_of(span)}")
            if call := call_named_at(span, unit.module, mention.signature, self.portable):
                found.append(call)
            elif not unit.is_use:
                raise Refusal(f"`{span.text}` is used as a value at {place_of(span)}")
        return sorted(found, key=lambda call: call.syntax.end)

    def changes_by(self, splices: Splices, changes_function: bool = True) -> list[Change]:
        """The changes of meaning that the edits would bring."""
        functions = self.functions if changes_function else []
        names = {one.span.text for one in self._namesakes} if changes_function else set()
        return list(CopyProof(self._finder, self._files(splices), functions, names).changes())

    def proven(self, splices: Splices) -> FileEdits:
        for change in self.changes_by(splices):
            raise Refusal(change.reason)
        return self.edits_of(splices)

    def edits_of(self, splices: Splices) -> FileEdits:
        """The edits for each file, with every comment kept."""
        files = list(self._files(splices).values())
        before = _comments_in(file.module.source for file in files)
        if _comments_in(apply_edits(file.module.source, file.edits) for file in files) >= before:
            return {file.module.source: file.edits for file in files}
        kept = {file.module.source: keeping_comments(file.module, file.edits) or [] for file in files}
        if not all(kept.values()):
            raise Refusal("a comment would be lost")
        return kept

    @cached_property
    def _finder(self) -> ProgramFinder:
        return self._workspace.program_finder([self._module.source.file])

    @cached_property
    def _views(self) -> list[View]:
        function = self.function
        views = views_with_ties(self._finder, self._module, [function])
        for view in views:
            require_legible(view.units, function.name)
        is_importable = can_be_imported(function.module)
        if function.closure is None and is_importable:
            require_all_found(self._finder, function.name)
        if function.closure is None and (is_importable or function.owner):
            require_readable(self._finder, [view.group for view in views], [function.name])
        return views

    @cached_property
    def _namesakes(self) -> list[Occurrence]:
        return [one for view in self._views for one in occurrences_named([self.function.name], view.units)]

    def _files(self, splices: Splices) -> dict[str, EditedFile]:
        """Each program has its own units for a file that they share, and all must ask for the same edits."""
        by_file: dict[str, dict[int, Unit]] = defaultdict(dict)
        for unit in splices:
            first = by_file[self._finder.identity_of(unit.module.source.file)].setdefault(unit.start, unit)
            texts = [[one.placed(each) for one in outermost(splices[each])] for each in (first, unit)]
            if texts[0] != texts[1]:
                place = place_of(Span(unit.module.source, unit.start, unit.start))
                raise Refusal(f"the programs that share the file would need different edits below {place}")
        files = {
            identity: EditedFile(
                next(iter(own.values())).module, {one: outermost(splices[one]) for one in own.values()}
            )
            for identity, own in by_file.items()
        }
        require_no_hard_links(self._finder, [file.module.source for file in files.values()])
        return files


def _comments_in(sources: Iterable[Source]) -> Counter[str]:
    return Counter(" ".join(one.text[start:end].split()) for one in sources for start, end in comments(one.text))
