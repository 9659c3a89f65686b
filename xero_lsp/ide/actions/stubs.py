"""Functions and methods that are yet to be written."""

from collections.abc import Mapping

from xero_core.sema.model.symbols import TypeSymbol
from xero_lsp.ide.actions.site import Site
from xero_lsp.ide.shared.edit.edits import Edit
from xero_lsp.ide.shared.edit.lines import indentation_at, indentation_step, on_new_lines


def stub_body(site: Site, message: str, result: str | None) -> list[str]:
    """The lines of a body that panics. Upstream has no `panic`, so a portable one prints and returns a zero."""
    if not site.portable:
        return [f'panic("{message}");']
    name = site.free_name("result")
    return [f'println("{message}");', *([f"{name}: {result};", f"return {name};"] if result else [])]


def stub_methods(owner: TypeSymbol, bodies: Mapping[str, list[str]]) -> Edit:
    """The edit that adds methods after the last member of `owner`. `bodies` has the lines for each header."""
    source, start, end = owner.unit.span_of(owner.syntax)
    step, outer = indentation_step(source), indentation_at(source, start)
    lines = [
        line for header, body in bodies.items() for line in ("", f"{header} {{", *[step + one for one in body], "}")
    ]
    if not owner.syntax.members:
        del lines[0]
    end_of_content = start + len(source.text[start : end - 1].rstrip())
    return Edit(end_of_content, end, on_new_lines(source, lines, outer + step) + on_new_lines(source, ["}"], outer))
