"""Which modules mypyc compiles: those in which checking, formatting and generating code spend their time."""

from pathlib import Path

_ROOT = Path("xero_core")
_COMPILED = ("syntax", "sema", "format", "mir", "codegen")
"""Not `source.py` or `diagnostics`: a run from the cache needs those alone, and pickles their objects."""
_LEFT_PLAIN = (
    # These are seldom run, or do little themselves.
    "syntax/habits",
    "syntax/reference",
    "sema/advice",
    "sema/portability",
    "sema/probes",
    "sema/semantics",
    "sema/effects/hooks.py",
    "codegen/generator.py",
    "codegen/parts.py",
    # Their classes derive from `Fact`, which is plain.
    "sema/model/problem_facts.py",
    "sema/resolve/suggestions.py",
    # This is text for gdb's own Python.
    "codegen/gdb_printers.py",
)


def compiled_files() -> list[Path]:
    """Relative to the project's folder, which must be the current one."""
    return sorted(
        file
        for file in _ROOT.rglob("*.py")
        if _is_in(file, _COMPILED) and not _is_in(file, _LEFT_PLAIN) and file.name != "__init__.py"
    )


def _is_in(file: Path, places: tuple[str, ...]) -> bool:
    return any(file.is_relative_to(_ROOT / place) for place in places)
