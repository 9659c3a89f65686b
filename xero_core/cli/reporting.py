"""Diagnostics on the terminal."""

from collections.abc import Sequence

from xero_core.cli.console import tell, wants_colour
from xero_core.diagnostics.record import Diagnostic
from xero_core.diagnostics.rendering import render


def report_as_text(diagnostics: Sequence[Diagnostic]) -> None:
    colour = wants_colour()
    if diagnostics:
        tell("\n\n".join(render(found, colour) for found in diagnostics))
