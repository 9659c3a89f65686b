"""Imports an unknown name from the library or the project."""

from collections.abc import Iterator

from xero_core.sema.modules import Module
from xero_core.sema.reports import module_diagnostics
from xero_core.syntax import nodes
from xero_lsp.ide.actions.action import Fix
from xero_lsp.ide.actions.site import Site, innermost
from xero_lsp.ide.edits import Edit
from xero_lsp.ide.imports import importables, use_insertion


def add_use(site: Site) -> Iterator[Fix]:
    name, path = innermost(site.syntax_path, nodes.Name), innermost(site.syntax_path, nodes.Path)
    if name is None or (path is not None and path.segments[0] is not name):
        return
    for importable in importables(site.module, name.text):
        if not any(_has_errors(one if isinstance(one, Module) else one.module) for one in importable.symbols):
            offset, text = use_insertion(site.module, importable.path)
            yield Fix(f"Add `use {importable.full_name}`", [Edit(offset, offset, text)])


def _has_errors(module: Module) -> bool:
    """They would become the program's own."""
    return not module.is_library and any(diagnostic.is_error for diagnostic in module_diagnostics(module))
