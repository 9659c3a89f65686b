"""What a macro call stands for, as source text. A call in the macro's body is left as a call."""

from itertools import count

from xero_core.sema.analysis.mentions import Mention, mentions_of
from xero_core.sema.model.modules import Unit
from xero_core.sema.model.symbols import Local, LocalKind, Macro
from xero_core.source import LINE_END, Source
from xero_core.syntax import nodes
from xero_core.syntax.walk import nodes_under, syntax_covering
from xero_lsp.ide.shared.edit.edits import Edit, apply_edits
from xero_lsp.ide.shared.edit.parentheses import in_place_of

_MOST_LINES = 60
_MOST_CHARACTERS = 4000


def expansion_of(unit: Unit, call: nodes.MacroCall, macro: Macro) -> str | None:
    """The macro's body with the call's arguments put in. None unless there is one for each parameter."""
    if len(call.arguments) != len(macro.syntax.parameters):
        return None
    arguments = {name.start: argument for name, argument in zip(macro.syntax.parameters, call.arguments, strict=True)}
    body, item = macro.syntax.body, macro.unit.item.value
    local_uses = [one for one in mentions_of(macro.unit) if isinstance(one.symbol, Local) and one.start >= body.start]
    apart = _names_apart(local_uses, _names_in(*call.arguments), _names_in(body))
    edits = []
    for mention in local_uses:
        local = mention.symbol
        if isinstance(local, Local) and local.kind is LocalKind.MACRO_PARAMETER:
            argument = arguments[local.name_syntax.start]
            text = in_place_of(syntax_covering(item, mention.start, mention.end), argument, unit.text_of(argument))
        else:
            text = apart.get(local.name, local.name)
        edits.append(Edit(mention.start - body.start, mention.end - body.start, text))
    return abridged(apply_edits(Source("", macro.unit.text_of(body)), edits).text)


def abridged(code: str) -> str:
    lines = LINE_END.split(code[:_MOST_CHARACTERS])
    is_cut = len(code) > _MOST_CHARACTERS or len(lines) > _MOST_LINES
    return "\n".join([*lines[:_MOST_LINES], *["# and more"] * is_cut])


def _names_in(*roots: nodes.Node) -> set[str]:
    return {node.text for root in roots for node in nodes_under(root) if isinstance(node, nodes.Name)}


def _names_apart(local_uses: list[Mention], callers: set[str], own: set[str]) -> dict[str, str]:
    """A new name for each of the body's locals that the caller's arguments also name, since they are not the same."""
    taken = callers | own
    clashing = {mention.symbol.name for mention in local_uses} & callers
    return {name: next(f"{name}{number}" for number in count(2) if f"{name}{number}" not in taken) for name in clashing}
