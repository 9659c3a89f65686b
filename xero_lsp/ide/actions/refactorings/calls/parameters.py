"""Removes or moves a parameter, in the function, in the methods that traits tie to it, and at every call."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from xero_core.sema.analysis.mentions import mentions_of
from xero_core.sema.effects import Effects
from xero_core.sema.effects.analysis import EffectAnalysis
from xero_core.sema.model import typed, types
from xero_core.sema.model.modules import Unit
from xero_core.sema.model.symbols import Function, Local, Macro
from xero_core.sema.model.walk import descendants
from xero_core.sema.semantics import parameter_positions, signature_of
from xero_core.syntax import nodes
from xero_core.syntax.lexer import token_spans
from xero_lsp.ide.actions.action import FileEdits, Kind, Offer
from xero_lsp.ide.actions.refactorings.calls.code import Code, Splice, Splices, copied, latest_within
from xero_lsp.ide.actions.refactorings.calls.programs import CallSite, Programs
from xero_lsp.ide.shared.edit.refusals import Refusal
from xero_lsp.ide.shared.find.syntax_walk import argument_names
from xero_lsp.ide.shared.find.written import checked_as

_Literal = nodes.IntegerLiteral | nodes.FloatLiteral | nodes.BoolLiteral | nodes.CharLiteral | nodes.StringLiteral
_REST_OF_LINE = re.compile(r"(?:[ \t]*,)?(?P<comment>[ \t]*(?:#(?!#)[^\r\n]*)?)(?=[\r\n])")


def parameter_offers(programs: Programs, index: int) -> Iterator[Offer]:
    parameters = programs.function.syntax.header.parameters
    name = parameters[index].name.text
    if not _is_used(programs.function, index):
        yield Offer(f"Remove the parameter `{name}`", Kind.REWRITE, partial(_removed, programs, index))
    for direction, left in (("left", index - 1), ("right", index)):
        pair = parameters[left : left + 2] if left >= 0 else ()
        if len(pair) == 2 and not pair[1].is_variadic and (pair[0].default is None) == (pair[1].default is None):
            yield Offer(f"Move the parameter `{name}` {direction}", Kind.REWRITE, partial(_swapped, programs, left))


def positions_of(call: CallSite) -> list[int]:
    """The parameter of each written argument."""
    names = argument_names(call.syntax)
    positions = [one for one in parameter_positions(call.signature, names) if one is not None]
    is_whole = len(positions) == len(names) and set(positions).issuperset(range(call.signature.required_count))
    if not call.syntax.complete or not is_whole:
        raise Refusal(f"the arguments of the call at {call.place} do not fit; mend that first")
    return positions


def _removed(programs: Programs, index: int) -> FileEdits:
    splices: Splices = defaultdict(list)
    for function in programs.functions:
        signature, written = signature_of(function), function.syntax.header.parameters
        type = signature.passed_types[index]
        if _is_used(function, index):
            raise Refusal(f"`{function.full_name}`, which a trait ties to this one, uses the parameter")
        if types.is_view(signature.result) and types.is_reference_or_view(type):
            raise Refusal("the view that it returns borrows the argument")
        splices[function.unit] += _without(written, [index], function.unit)
    for call in programs.calls:
        analysis, positions = programs.analysis_of(call.site.module), positions_of(call)
        if not _effects_of(analysis, call, index).is_unnoticed or call.has_noticed_captures(analysis):
            raise Refusal(f"evaluating, copying or releasing the argument at {call.place} may have an effect")
        splices[call.site.unit] += _without(
            call.syntax.arguments, [at for at, one in enumerate(positions) if one == index], call.site.unit
        )
    return programs.proven(splices)


def _swapped(programs: Programs, left: int) -> FileEdits:
    splices: Splices = defaultdict(list)
    for call in programs.calls:
        done = splices[call.site.unit]
        text_of = partial(copied, call.site.unit, splices=latest_within(done, call.syntax))
        done += _swapped_arguments(programs.analysis_of(call.site.module), call, left, text_of)
    for function in programs.functions:
        done = splices[function.unit]
        first, second = function.syntax.header.parameters[left : left + 2]
        done += _exchanged(function.unit, first, second, partial(copied, function.unit, splices=done))
    return programs.proven(splices)


def _swapped_arguments(
    analysis: EffectAnalysis, call: CallSite, left: int, text_of: Callable[[nodes.Node], Code]
) -> list[Splice]:
    """The two arguments change places. If their order shows, they are named instead, and so are evaluated as before."""
    arguments, positions = call.syntax.arguments, positions_of(call)
    pair = call.passed_types[left : left + 2]
    first, second = (_effects_of(analysis, call, index) for index in (left, left + 1))
    is_lent = [isinstance(type, types.ReferenceType) for type in pair]
    if not any(is_lent) and all(map(analysis.hooks.has_visible_lifetime, pair)):
        raise Refusal("the two parameters would be released in the other order")
    if all(is_lent) and first.faults and second.faults:
        raise Refusal(f"the two references at {call.place} would be checked in the other order")
    is_cut_short = (first.jumps and not second.is_unnoticed) or (second.jumps and not first.is_unnoticed)
    order_shows = first.conflicts_with(second) or is_cut_short or call.has_noticed_captures(analysis)
    if order_shows and left not in positions and left + 1 not in positions:
        raise Refusal(f"the two defaults would be evaluated in the other order at {call.place}")
    unnamed = [one for one in arguments if not isinstance(one, nodes.NamedArgument)]
    if len(unnamed) > left + 1 and not order_shows:
        return _exchanged(call.site.unit, arguments[left], arguments[left + 1], text_of)
    if len(unnamed) > left and (call.site.portable or len(unnamed) > len(call.signature.parameters)):
        raise Refusal(f"the arguments at {call.place} would have to be named, which they cannot be")
    names = call.signature.parameter_names
    return [
        Splice(one.start, one.end, f"{name} = " + text_of(one))
        for one, name in zip(unnamed[left:], names[left:], strict=False)
    ]


def _effects_of(analysis: EffectAnalysis, call: CallSite, index: int) -> Effects:
    """Those of passing whatever the call has for one parameter."""
    written = [one for one, at in zip(call.syntax.arguments, positions_of(call), strict=True) if at == index]
    values = [one.value if isinstance(one, nodes.NamedArgument) else one for one in written]
    # In the arguments of a macro, a call is checked once for each time that the macro uses it.
    resolved = call.nodes_among(descendants(call.site.checked.roots) if call.site.is_in_macro else call.site.path)
    if resolved and not isinstance(call.site.unit.symbol, Macro):
        return analysis.effects(*[one.arguments[index] for one in resolved])
    found, wanted = Effects(), call.passed_types[index]
    if analysis.hooks.has_visible_lifetime(wanted) or not values:
        found.add_anything()
    for value in values:
        if isinstance(value, _Literal):
            continue
        argument = None if call.site.is_in_macro else checked_as(call.site.checked, value)
        if argument:
            found.add(analysis.effects(argument))
        type = argument.resolved_type if isinstance(argument, typed.BaseExpression) else types.ERROR
        if type.is_vague or type is not wanted:
            found.add_anything()  # It is not known yet what it is, or how it is converted.
    return found


def _is_used(function: Function, index: int) -> bool:
    body, parameter = function.syntax.body, function.syntax.header.parameters[index]
    return body is not None and any(
        body.start <= one.start < body.end and isinstance(one.symbol, Local) and one.symbol.syntax is parameter
        for one in mentions_of(function.unit)
    )


def _exchanged(
    unit: Unit, first: nodes.Node, second: nodes.Node, text_of: Callable[[nodes.Node], Code]
) -> list[Splice]:
    """Where each of the two ends a line, the comments at those ends go with them."""
    splices = [Splice(first.start, first.end, text_of(second)), Splice(second.start, second.end, text_of(first))]
    one, other = (_REST_OF_LINE.match(unit.item.value.text, node.end) for node in (first, second))
    if one and other and one["comment"] != other["comment"]:
        splices += [
            Splice(*one.span("comment"), Code(other["comment"])),
            Splice(*other.span("comment"), Code(one["comment"])),
        ]
    return splices


def _without(items: Sequence[nodes.Node], indices: list[int], unit: Unit) -> list[Splice]:
    """The edit that takes a run of neighbours out of a comma list."""
    if not indices:
        return []
    first, last = indices[0], indices[-1]
    start, end = items[first].start, items[last].end
    if last + 1 < len(items):
        end = items[last + 1].start
    elif first:
        start = items[first - 1].end
    else:
        after = next(token_spans(unit.item.value.text, end))
        end = after[1] if unit.item.value.text[slice(*after)] == "," else end
    return [Splice(start, end, Code())]
