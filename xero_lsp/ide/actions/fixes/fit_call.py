"""`twice(x)` becomes `twice!(x)` for a macro, and `p.x()` becomes `p.x` for a field."""

from collections.abc import Iterator

from xero_core.sema.model import typed
from xero_core.sema.semantics import containers_at_path, field_named, meanings_of_name
from xero_core.syntax import nodes
from xero_lsp.ide.actions.action import Fix
from xero_lsp.ide.actions.site import Site, innermost


def call_macro(site: Site) -> Iterator[Fix]:
    call = innermost(site.syntax_path, nodes.Call)
    if call is None or not isinstance(call.callee, nodes.Name | nodes.Path):
        return
    *owners, name = nodes.segments(call.callee)
    if not site.is_exactly(name):
        return
    homes = [one.module for one in containers_at_path(site.module, tuple(owners))] if owners else [site.module]
    if any(meaning.macro for home in homes if home for meaning in meanings_of_name(home, name.text)):
        yield Fix(f"Call the macro `{name.text}!`", [site.inserting(name.end, "!")], keeps_meaning=True)


def read_field(site: Site) -> Iterator[Fix]:
    match site.path[-1:]:
        case [typed.Unresolved(syntax=nodes.Call(callee=nodes.Member(name=name), arguments=()) as call, parts=(base,))]:
            if site.is_exactly(name) and call.complete and field_named(base.resolved_type, name.text):
                edit = site.replacing(nodes.TextRange(name.end, call.end), "")
                yield Fix(f"Remove the `()` after the field `{name.text}`", [edit], keeps_meaning=True)
