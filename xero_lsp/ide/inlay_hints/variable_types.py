"""The type of a name that is declared without one: `total‹: f64› := 1.5;`, `option::some(count‹: i32›)`."""

from xero_core.sema import typed
from xero_core.sema.modules import Unit
from xero_core.sema.queries import query
from xero_lsp.ide.declared_types import declarations_in
from xero_lsp.ide.inlay_hints.hint import Hint, HintKind, is_known
from xero_lsp.ide.written import written_nodes


@query
def variable_type_hints(unit: Unit) -> list[Hint]:
    names = [(syntax.name, type) for syntax, type in declarations_in(unit) if syntax.type is None]
    bindings = [node.local for node in written_nodes(unit) if isinstance(node, typed.BindingPattern)]
    names += [(local.name_syntax, local.type) for local in bindings]
    return [Hint(name.end, f": {type}", HintKind.TYPE) for name, type in names if name.text and is_known(type)]
