"""Imports the libraries under the server, without the work and the memory that are of no use to it."""

import builtins
import linecache
import marshal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import CodeType
from typing import Any

from xero_core.backend import object_cache


def load_libraries() -> None:
    """Call it before anything else imports them, and before a thread starts."""
    with _absent("ssl"):  # It would load OpenSSL, and the server opens no connection.
        import_module("asyncio")
    with _generated_code_kept():
        import_module("lsprotocol.types")
    linecache.clearcache()  # attrs leaves the generated source there.


@contextmanager
def _absent(module: str) -> Iterator[None]:
    """Within it, a module that is not yet loaded cannot be imported."""
    loaded: dict[str, Any] = sys.modules
    loaded.setdefault(module, None)
    try:
        yield
    finally:
        if loaded[module] is None:
            del loaded[module]


@contextmanager
def _generated_code_kept() -> Iterator[None]:
    """Within it, `compile` takes from the cache what it has compiled before, as Python does for a source file.
    lsprotocol has attrs write and compile the methods of some 600 classes, which would be a fifth of the start."""
    key = object_cache.digest("generated code", sys.version, sys.flags.optimize, sys.prefix)
    stored = object_cache.read(key)
    known: dict[tuple[str, ...], CodeType] = marshal.loads(stored) if stored else {}
    used: dict[tuple[str, ...], CodeType] = {}
    compile_anew = builtins.compile

    def compile_once(*arguments: Any, **options: Any) -> Any:
        if options or not all(isinstance(one, str) for one in arguments):
            return compile_anew(*arguments, **options)
        used[arguments] = known.get(arguments) or compile_anew(*arguments)
        return used[arguments]

    builtins.compile = compile_once
    try:
        yield
    finally:
        builtins.compile = compile_anew
    if used.keys() - known.keys():
        object_cache.write(key, marshal.dumps(used))
