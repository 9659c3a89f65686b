"""What an initializer adds to a bare type: `scores: array‹[=i32=]› = [1, 2];`."""

from xero_core.sema import typed, types
from xero_core.sema.check import check_unit
from xero_core.sema.check.module_values import constant_definition
from xero_core.sema.modules import Unit
from xero_core.sema.queries import query
from xero_core.sema.symbols import Constant
from xero_core.sema.walk import descendants
from xero_core.syntax import nodes
from xero_lsp.ide.inlay_hints.hint import Hint, HintKind, is_known


@query
def bare_type_hints(unit: Unit) -> list[Hint]:
    hints = []
    if isinstance(unit.symbol, Constant):
        hints += _completion_of(unit.symbol.syntax.type, constant_definition(unit.symbol).type)
    for node in descendants(check_unit(unit).roots):
        if isinstance(node, typed.Declaration) and isinstance(node.syntax, nodes.VariableDeclaration):
            hints += _completion_of(node.syntax.type, types.value_type(node.type))
    return hints


def _completion_of(written: nodes.TypeExpression, type: types.Type) -> list[Hint]:
    if not is_known(type):
        return []
    while written.arguments and type.parts:
        written, type = written.arguments[0], type.parts[0]
    constructor = types.constructor_of(type)
    if constructor is None:
        return []
    head = "fn" if constructor is types.Constructor.FUNCTION else constructor.value
    return [Hint(written.path.end, str(type).removeprefix(head), HintKind.TYPE)]
