"""What `xero.project.toml` says."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from xero_core.diagnostics.record import Diagnostic
from xero_core.source import Source, Span


@dataclass(frozen=True, slots=True)
class Project:
    """A project's settings. Where the file has a mistake, `diagnostics` tells of it and a default stands in."""

    file: Path
    source: Source
    name: str
    modules: dict[str, Path]
    packages: dict[str, Path]
    profile: str
    opt_level: str
    """Empty if the profile names none."""
    output_folder: Path
    """`PATH/PROFILE`, as written. It may lead anywhere: only a build resolves it, and refuses it if it is outside."""
    emit_ir: bool
    link: tuple[str, ...]
    """The libraries with its C functions, as written."""
    print_tokens: bool
    print_ast: bool
    portable: bool
    modules_span: Span
    diagnostics: tuple[Diagnostic, ...]
    package_diagnostics: dict[Path, list[Diagnostic]] = field(default_factory=dict)
    """The diagnostics of each package's `xero.package.toml`."""

    @property
    def optimize(self) -> bool | None:
        return self.opt_level != "o0" if self.opt_level else None
