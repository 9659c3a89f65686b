"""The expression, or the run of statements, that is selected."""

from typing import NamedTuple

from xero_core.sema.effects.order import jumps_out_of
from xero_core.sema.model import typed
from xero_core.sema.model.bindings import binds_as_condition
from xero_core.sema.model.modules import Unit
from xero_core.sema.model.outcomes import never_ends
from xero_core.sema.model.places import variable_named_by
from xero_core.sema.model.walk import descendants
from xero_core.sema.semantics import check_unit, is_after_dot
from xero_core.syntax import nodes
from xero_core.syntax.walk import syntax_covering
from xero_lsp.ide.actions.refactorings.evaluation import statement_index
from xero_lsp.ide.actions.refactorings.exits import KEYWORDS
from xero_lsp.ide.actions.site import AnyBlock, Site, innermost, innermost_block, steps_after, steps_of
from xero_lsp.ide.actions.variables import used_globals


class SelectedExpression(NamedTuple):
    path: list[typed.Node]
    """From the innermost statement down to `converted`."""
    value: typed.Expression
    converted: typed.Expression
    """`value` with its implicit conversion, if it has one."""
    outer: nodes.Node
    """Its syntax with the parentheses around it."""


class SelectedStatements(NamedTuple):
    statements: list[typed.Node]
    start: int
    """An offset into the file, as `end` is."""
    end: int
    block: AnyBlock | None
    """None at the top level."""
    units: list[Unit]


def selected_expression(site: Site) -> SelectedExpression | None:
    """None for what cannot be extracted: a lone name, a pattern, an `is` with bindings, or a written jump out."""
    covering = site.syntax_path
    written = covering[-1] if covering else None
    if not isinstance(written, nodes.BaseExpression) or not site.is_exactly(written):
        return None
    outer = written
    for around in reversed(covering[:-1]):
        if not isinstance(around, nodes.Parenthesized):
            break
        outer = around
    while isinstance(written, nodes.Parenthesized):
        written = written.inner

    path = site.at(written).path
    own = [node for node in path if node.syntax is written and isinstance(node, typed.BaseExpression)]
    if own and isinstance(own[0], typed.Borrow) and _stands_before_dot(own[0], path):
        del own[0]  # Like a method's receiver, it may be any value.
    if not own or isinstance(written, nodes.Name) or not innermost(path[: path.index(own[0])], typed.BaseStatement):
        return None
    path = _from_its_step(path[: path.index(own[0]) + 1])
    # Within a statement, only a default argument lies directly in a body. It is evaluated at each call.
    if any(isinstance(node, typed.BasePattern | typed.Body) for node in path) or any(map(never_ends, own)):
        return None
    if isinstance(own[0], typed.Borrow) or not site.is_intact(_head_of(path)):
        return None
    if binds_as_condition(own[0]) or any(not isinstance(jump, typed.Try) for jump, _ in jumps_out_of(own[:1])):
        return None
    is_converted = isinstance(own[0], typed.Conversion) and not own[0].is_explicit
    return SelectedExpression(path, own[1 if is_converted else 0], own[0], outer)


def _stands_before_dot(lent: typed.Borrow, path: list[typed.Node]) -> bool:
    call = path[path.index(lent) - 1]
    return is_after_dot(call) and call.children()[0] is lent


def selected_statements(site: Site) -> SelectedStatements | None:
    """None unless the selection covers whole statements. It may leave out the last `;`."""
    module, start, end = site.module, site.base + site.start, site.base + site.end
    block = innermost_block(site.path)
    if isinstance(block, typed.BlockValue) and not _is_among_statements(site, block):
        return None
    candidates: list[tuple[Unit, typed.Node]]
    if block is not None:
        candidates = [(site.unit, statement) for statement in block.statements]
    else:
        units = module.units[module.units.index(site.unit) : module.units.index(module.unit_at(end)) + 1]
        touched = [unit for unit in units if (node := unit.item.value.node) and _touches(unit, node, start, end)]
        if not module.statement_units.issuperset(touched):
            return None
        candidates = [(unit, root) for unit in touched for root in check_unit(unit).roots]

    chosen = [(unit, node) for unit, node in candidates if _touches(unit, node.syntax, start, end)]
    spans = [unit.span_of(_whole_statement(unit, node.syntax)) for unit, node in chosen]
    if not spans or spans[0].start < start or module.source.text[end : spans[-1].end] not in ("", ";"):
        return None
    sites = {unit: Site(module, span.start, span.end) for (unit, _), span in zip(chosen, spans, strict=True)}
    if not all(sites[unit].is_intact(node.syntax) for unit, node in chosen):
        return None
    # A jump out of a macro has no text here that could be rewritten.
    jumps = [(sites[unit], jump) for unit, node in chosen for jump, _ in jumps_out_of([node])]
    if any(isinstance(jump, typed.Break) and jump.value for _, jump in jumps):
        return None
    if not all(type(jump) in KEYWORDS and holder.is_written(jump) for holder, jump in jumps):
        return None
    return SelectedStatements([node for _, node in chosen], spans[0].start, spans[-1].end, block, list(sites))


def declarations_used_later(selected: SelectedStatements) -> list[typed.Node] | None:
    """The selected declarations that later code uses, or None if a function uses a top-level variable among them."""
    if selected.block is not None:
        later = steps_after(selected.block, selected.statements[-1])
        used = set(map(variable_named_by, descendants(later)))
        return [
            one
            for one in _with_steps(selected.statements)
            if (isinstance(one, typed.Declaration) and one.variable in used)
            or (isinstance(one, typed.FunctionDeclaration) and one.local in used)
        ]
    last = selected.units[-1]
    uses = [(unit, used_globals(unit)) for unit in last.module.units]
    in_functions = {variable for _, found in uses for variable in found.in_functions}
    below = {variable for unit, found in uses if unit.order > last.order for variable in found.anywhere}
    declarations = [one for one in _with_steps(selected.statements) if isinstance(one, typed.Declaration)]
    if any(declaration.variable in in_functions for declaration in declarations):
        return None
    return [declaration for declaration in declarations if declaration.variable in below]


def _from_its_step(path: list[typed.Node]) -> list[typed.Node]:
    """The path from the innermost statement on. A block's value counts as one, since others can stand before it."""
    path = path[statement_index(path) :]
    block = innermost_block(path[:-1])
    return [steps_of(block)[-1], *path[path.index(block) + 1 :]] if isinstance(block, typed.BlockValue) else path


def _is_among_statements(site: Site, block: typed.BlockValue) -> bool:
    """Whether the selection lies between the block's `{` and its value."""
    syntax = block.syntax
    if not isinstance(syntax, nodes.BlockExpression):
        return False
    return syntax.start < site.start and site.end <= (syntax.value.start if syntax.value else syntax.end)


def _with_steps(statements: list[typed.Node]) -> list[typed.Node]:
    """The statements, with each destructuring replaced by its declarations or assignments."""
    return [step for one in statements for step in (one.steps if isinstance(one, typed.Destructuring) else (one,))]


def _whole_statement(unit: Unit, syntax: nodes.Node) -> nodes.Node:
    """The statement as written. What a macro expands to has only the span of its call, without the `;`."""
    path = syntax_covering(unit.item.value, syntax.start, syntax.end)
    return path[-2] if isinstance(path[-1], nodes.MacroCall) else syntax


def _touches(unit: Unit, node: nodes.Node, start: int, end: int) -> bool:
    span = unit.span_of(node)
    return span.start < end and start < span.end


def _head_of(path: list[typed.Node]) -> nodes.Node:
    """The statement, without the bodies that follow the selection."""
    statement = path[0]
    if isinstance(statement, typed.If | typed.While | typed.For | typed.Match):
        whole = next(node for node in path if isinstance(node, typed.BaseExpression))
        return nodes.TextRange(statement.syntax.start, whole.syntax.end)
    return statement.syntax
