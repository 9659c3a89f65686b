"""Adds a last parameter: for an argument that a call has too many, or for a selected expression of the body."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from xero_core.sema.analysis.mentions import mentions_of
from xero_core.sema.effects.order import is_used_as_place
from xero_core.sema.model import typed, types
from xero_core.sema.model.symbols import Function, Global, TypeParameter
from xero_core.sema.model.types import Type
from xero_core.sema.semantics import parameter_positions, signature_of
from xero_core.syntax import nodes
from xero_core.syntax.lexer import token_spans
from xero_lsp.ide.actions.action import FileEdits, Kind, Offer
from xero_lsp.ide.actions.refactorings.calls.carrying import carried_names, type_at
from xero_lsp.ide.actions.refactorings.calls.code import Code, Splice, Splices, copied
from xero_lsp.ide.actions.refactorings.calls.parameters import positions_of
from xero_lsp.ide.actions.refactorings.calls.programs import CallSite, Programs
from xero_lsp.ide.actions.refactorings.evaluation import may_be_retyped
from xero_lsp.ide.actions.refactorings.selection import SelectedExpression
from xero_lsp.ide.actions.site import Site
from xero_lsp.ide.shared.edit.refusals import Refusal
from xero_lsp.ide.shared.find.occurrences import is_inner
from xero_lsp.ide.shared.find.syntax_walk import argument_names, last_name
from xero_lsp.ide.shared.show.place_names import place_of


def extra_argument_offers(programs: Programs, call: CallSite) -> Iterator[Offer]:
    """The other calls pass the zero of the new parameter's type."""
    function = programs.function
    extra = _extra_argument(call)
    node = next(
        (one for one in call.site.path if isinstance(one, typed.UnresolvedCall) and one.syntax is call.syntax), None
    )
    if extra is None or node is None or len(node.arguments) != len(call.syntax.arguments):
        return
    type = types.owning_type(node.arguments[-1].resolved_type)
    if type.is_vague or type is types.NONE:
        return
    if isinstance(extra, nodes.NamedArgument):
        name = extra.name.text
    else:
        named = last_name(extra.operand if isinstance(extra, nodes.Prefix) else extra)
        is_usable = named is not None and named.text.isidentifier() and named.text != "self"
        name = _site_of(function, programs).free_name(named.text if named and is_usable else "value")
    add = partial(_added, programs, name, type, partial(_zero_of, type), {}, _extra_argument)
    yield Offer(f"Add a parameter `{name}` to `{function.name}`", Kind.FIX, add)


def selection_offers(programs: Programs, site: Site, selected: SelectedExpression) -> Iterator[Offer]:
    """Every call passes the expression, so it may name nothing that belongs to the function."""
    function, value, path = programs.function, selected.value, selected.path
    type, written = value.resolved_type, selected.outer
    named = [one.symbol for one in mentions_of(site.unit) if written.start <= one.start < written.end]
    if any(is_inner(one) or isinstance(one, Global | TypeParameter) or one is function for one in named):
        return
    if type.is_vague or type is types.NONE or types.is_view(type) or signature_of(function).variadic:
        return
    name = site.free_name("value")

    def argument(target: Site) -> Code:
        return copied(site.unit, value.syntax, carried_names(site.unit, value.syntax, target, None))

    def edits() -> FileEdits:
        analysis = programs.analysis_of(site.module)
        effects, hooks = analysis.effects(value), analysis.hooks
        if not effects.is_unnoticed or effects.reads or hooks.methods_within(type):
            raise Refusal("it would be evaluated at each call instead, and a program could tell")
        is_read = isinstance(path[-2], typed.Call) and path[-2].signature.function.native_facts.gives_length
        if (is_used_as_place(path[-2], path[-1]) and not is_read) or may_be_retyped(path, value):
            raise Refusal("a variable in its place could be changed, or have another type")
        return _added(programs, name, type, argument, {site.unit: [Splice(written.start, written.end, Code(name))]})

    yield Offer("Extract into a parameter", Kind.EXTRACT, edits)


def _added(
    programs: Programs,
    name: str,
    type: Type,
    argument: Callable[[Site], Code],
    in_body: Splices,
    has_it: Callable[[CallSite], object] = lambda _: False,
) -> FileEdits:
    """After a parameter with a default, `argument` becomes a default too, and no call has to change."""
    splices: Splices = defaultdict(list)
    has_default = {any(one.default for one in each.syntax.header.parameters) for each in programs.functions}
    if len(has_default) > 1:
        raise Refusal("only some of the methods that a trait ties together have defaults")
    for function in programs.functions:
        site, header = _site_of(function, programs), function.syntax.header
        declared = Code(f"{name}: {type_at(function.module, type, programs.portable)}")
        declared += " = " + argument(site) if True in has_default else ""
        after_name = [*header.type_parameters, function.name_syntax][-2 if header.type_parameters else -1].end
        opening = next(
            end
            for start, end in token_spans(site.unit.item.value.text, after_name)
            if site.unit.item.value.text[start:end] == "("
        )
        splices[function.unit].append(_appended(header.parameters, opening, declared))
        if (
            function.span.start == programs.function.span.start
            and function.unit.item.value.text == programs.function.unit.item.value.text
        ):
            splices[function.unit] += in_body.get(programs.function.unit, [])
    for call in [] if True in has_default else programs.calls:
        if not has_it(call):
            positions_of(call)
            is_named = any(isinstance(one, nodes.NamedArgument) for one in call.syntax.arguments)
            code = (f"{name} = " if is_named else "") + argument(call.site)
            splices[call.site.unit].append(_appended(call.syntax.arguments, call.syntax.end - 1, code))
    return programs.proven(splices)


def _appended(items: Sequence[nodes.Node], if_empty: int, code: Code) -> Splice:
    return Splice(items[-1].end, items[-1].end, ", " + code) if items else Splice(if_empty, if_empty, code)


def _extra_argument(call: CallSite) -> nodes.Expression | None:
    """The last argument, if it alone has no parameter."""
    arguments = call.syntax.arguments
    positions = parameter_positions(call.signature, argument_names(call.syntax))
    is_extra = bool(positions) and positions[-1] is None and None not in positions[:-1]
    return arguments[-1] if is_extra and call.syntax.complete and not call.signature.variadic else None


def _zero_of(type: Type, site: Site) -> Code:
    zeros: dict[Type, str] = {types.BOOL: "false", types.STRING: '""', types.CHAR: "'\\0'"}
    if isinstance(type, types.IntegerType | types.FloatType):
        return Code("0" if isinstance(type, types.IntegerType) else "0.0")
    if type in zeros or types.is_array(type):
        return Code(zeros.get(type, "[]"))
    place = place_of(site.unit.span_of(nodes.TextRange(site.start, site.end)))
    raise Refusal(f"there is no plain value of the type `{type}` to pass at {place}")


def _site_of(function: Function, programs: Programs) -> Site:
    return Site(function.module, function.span.start, function.span.end, programs.portable)
