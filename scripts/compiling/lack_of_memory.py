"""Where mypyc's support code cannot raise `MemoryError`, it aborts. This makes it end as the `xero` command would."""

from pathlib import Path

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


def exit_instead_of_aborting(folder: Path) -> None:
    source = folder / "exc_ops.c"
    text = source.read_text(encoding="utf-8")
    if _ABORT not in text:
        raise RuntimeError(f"found no abort in {source}: this version of mypyc has other support code")
    source.write_text(text.replace(_ABORT, _EXIT), encoding="utf-8")
