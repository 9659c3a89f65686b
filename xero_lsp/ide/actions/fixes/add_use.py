"""Imports an unknown name from the library or the project."""

from collections.abc import Iterator

from xero_core.diagnostics.codes import Code
from xero_core.sema.model.modules import Module
from xero_core.sema.reports import module_diagnostics
from xero_core.syntax import nodes
from xero_lsp.ide.actions.action import Fix
from xero_lsp.ide.actions.site import Site, innermost
from xero_lsp.ide.shared.edit.edits import Edit
from xero_lsp.ide.shared.edit.imports import Access, access_to, import_insertion, importables


def add_use(site: Site, only: tuple[str, ...] = ()) -> Iterator[Fix]:
    """With `only`, just the `use` of that path."""
    name = _head_at(site)
    if name is None:
        return
    for importable in importables(site.module, name.text):
        if only and importable.path != only:
            continue
        if not any(_has_errors(one if isinstance(one, Module) else one.module) for one in importable.symbols):
            yield from _fixes(site, name, access_to(site.module, importable, site.portable))


def _fixes(site: Site, name: nodes.Name, access: Access) -> Iterator[Fix]:
    title, use = f"Change to `{access.spelling}`", []
    if access.needs_use:
        offset, text = import_insertion(site.module, access.needs_use)
        title, use = f"Add `use {'::'.join(access.needs_use)}`", [Edit(offset, offset, text)]
    if access.spelling == name.text:
        yield Fix(title, use)
        return
    title += f" and write `{access.spelling}`" if use else ""
    # A `use` of the name itself would have mended it everywhere. Failing that, this one place will do.
    own = site.replacing(name, access.spelling)
    everywhere = [Edit(start, end, access.spelling) for start, end in _unknown_namesakes(site, name.text)]
    yield Fix(title, [*use, *dict.fromkeys([own, *everywhere])])
    yield Fix(title, [*use, own])


def _unknown_namesakes(site: Site, name: str) -> Iterator[tuple[int, int]]:
    for diagnostic in module_diagnostics(site.module):
        _, start, end = diagnostic.span
        is_unknown = diagnostic.code in (Code.UNDEFINED_NAME, Code.UNDEFINED_TYPE)
        if is_unknown and diagnostic.span.text == name and _head_at(Site(site.module, start, end)):
            yield start, end


def _head_at(site: Site) -> nodes.Name | None:
    """The name at the site, unless it follows a `::`."""
    name, path = innermost(site.syntax_path, nodes.Name), innermost(site.syntax_path, nodes.Path)
    return name if path is None or path.segments[0] is name else None


def _has_errors(module: Module) -> bool:
    """Whether the module has errors, which importing it would add to the program."""
    return not module.is_library and any(diagnostic.is_error for diagnostic in module_diagnostics(module))
