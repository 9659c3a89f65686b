"""Checking `xero.package.toml`. What it says is for people: nothing in a program depends on it."""

from xero_core.diagnostics.record import Diagnostic
from xero_core.workspace.settings import Settings
from xero_core.workspace.watching import FileText

_KEYS = ("version", "description")


def package_diagnostics(reading: FileText) -> list[Diagnostic]:
    if reading.failure:
        return [reading.failure.diagnostic]
    settings = Settings(reading.source)
    if settings.is_toml:
        settings.table((), _KEYS)
        for key in _KEYS:
            settings.get((key,), "")
    return sorted(settings.diagnostics, key=lambda diagnostic: diagnostic.span.start)
