"""What an initializer adds to a bare type: `scores: array‹[=i32=]› = [1, 2];`."""

from xero_core.sema import types
from xero_core.sema.modules import Unit
from xero_core.sema.queries import query
from xero_lsp.ide.declared_types import bare_parts, declarations_in
from xero_lsp.ide.inlay_hints.hint import Hint, HintKind, is_known
from xero_lsp.ide.type_spelling import type_list


@query
def bare_type_hints(unit: Unit) -> list[Hint]:
    return [
        Hint(written.path.end, _left_out(completed), HintKind.TYPE)
        for syntax, type in declarations_in(unit)
        if syntax.type is not None and is_known(type)
        for written, completed in bare_parts(unit, syntax.type, type)
    ]


def _left_out(type: types.Type) -> str:
    return str(type).removeprefix("fn") if isinstance(type, types.FunctionType) else type_list(type.parts)
