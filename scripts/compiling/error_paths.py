"""Changes how mypyc's C fails: it survives a lack of memory where it can, and its error paths lie apart."""

from pathlib import Path

from setuptools import Extension

_ABORT = """\
    fprintf(stderr, "fatal: out of memory\\n");
    fflush(stderr);
    abort();
"""
_EXIT = """\
    fprintf(stderr, "error: the compiler ran out of memory\\n");
    fflush(stderr);
    _Exit(1);
"""


def change_error_paths(library: Extension, folder: Path) -> None:
    """`error_paths.h` says how."""
    for source in map(Path, library.sources):
        if source.name.startswith("__native"):
            text = source.read_text(encoding="utf-8").replace("CPy_AddTraceback(", "add_traceback(")
            source.write_text(f'#include "error_paths.h"\n{text}', encoding="utf-8")
    _exit_instead_of_aborting(folder / "exc_ops.c")


def _exit_instead_of_aborting(source: Path) -> None:
    """Where mypyc's support code cannot raise `MemoryError`, it aborts. This makes it end as `xero` would."""
    text = source.read_text(encoding="utf-8")
    if _ABORT not in text:
        raise RuntimeError(f"found no abort in {source}: this version of mypyc has other support code")
    source.write_text(text.replace(_ABORT, _EXIT), encoding="utf-8")
