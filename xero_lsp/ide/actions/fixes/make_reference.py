"""`for (n in a) n += 1;` becomes `for (n& in a) n += 1;`, which changes the elements."""

from collections.abc import Iterator

from xero_core.sema.model import typed
from xero_core.sema.model.places import root_of
from xero_lsp.ide.actions.action import Fix
from xero_lsp.ide.actions.site import Site, innermost


def make_reference(site: Site) -> Iterator[Fix]:
    assignment = innermost(site.path, typed.Assignment)
    root = root_of(assignment.target) if assignment else None
    if isinstance(root, typed.LocalUse) and root.local.could_be_reference and not site.is_in_macro:
        yield Fix(f"Make `{root.local.name}` a reference", [site.inserting(root.local.name_syntax.end, "&")])
