"""Functions and methods that are yet to be written."""

from collections.abc import Mapping

from xero_core.sema.symbols import TypeSymbol
from xero_lsp.ide.actions.lines import indentation_at, indentation_step, on_new_lines
from xero_lsp.ide.edits import Edit


def stub_body(name: str) -> str:
    return f'panic("{name} is not written yet");'


def stub_methods(owner: TypeSymbol, names: Mapping[str, str]) -> Edit:
    """After the last member of `owner`. `names` has that of each header."""
    source, start, end = owner.unit.span_of(owner.syntax)
    step, outer = indentation_step(source), indentation_at(source, start)
    lines = [line for header, name in names.items() for line in ("", f"{header} {{", step + stub_body(name), "}")]
    if not owner.syntax.members:
        del lines[0]
    end_of_content = start + len(source.text[start : end - 1].rstrip())
    return Edit(end_of_content, end, on_new_lines(source, lines, outer + step) + on_new_lines(source, ["}"], outer))
