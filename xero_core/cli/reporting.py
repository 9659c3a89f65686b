"""Diagnostics on the terminal."""

from collections.abc import Sequence

from xero_core.cli.console import tell, wants_colour
from xero_core.diagnostics.record import Diagnostic
from xero_core.diagnostics.rendering import render


def report_as_text(diagnostics: Sequence[Diagnostic]) -> None:
    colour = wants_colour()
    for index, found in enumerate(diagnostics):
        tell(("\n" if index else "") + render(found, colour))
