"""The `launch` request: from its arguments to a session."""

from __future__ import annotations

import ctypes
import os
import sys
from pathlib import Path

from xero_core.backend.front_end import home_of
from xero_core.debugger.program import DebuggedProgram
from xero_core.debugger.session import Session
from xero_core.debugger.streams import OutputHandler
from xero_core.diagnostics.rendering import display_name
from xero_core.disk import PROJECT_FILE
from xero_dap.coordinates import Coordinates
from xero_dap.messages import Arguments, BadRequest


def launch(arguments: Arguments, coordinates: Coordinates, on_output: OutputHandler) -> Session:
    """It changes this process's folder and environment."""
    folder = arguments.get("cwd", str)
    if folder:
        _enter(folder)
    file = coordinates.file_of(arguments.need("program", str))
    if isinstance(file, Path) and file.is_dir():
        file /= PROJECT_FILE
        if not file.exists():
            raise BadRequest(f"the folder `{file.parent}` has no `{PROJECT_FILE}`; name a `.xe` file as the `program`")
    if not folder and isinstance(file, Path) and file.parent.is_dir():
        _enter(str(file.parent))
    buffers = {
        coordinates.file_of(path): text for path, text in _texts(arguments, "buffers").items() if text is not None
    }
    words = _words(arguments)
    program = DebuggedProgram(file, buffers, arguments.get("test", str))
    if not folder and program.runnable.tests and isinstance(file, Path) and file.parent.is_dir():
        _enter(str(home_of(program.runnable)))  # As when the editor runs the test.
    stdin = arguments.get("stdin", str)
    for name, value in _texts(arguments, "env").items():
        _set_variable(name, value)
    session = Session(program, [display_name(file), *words], on_output, not arguments.get("noDebug", bool))
    if stdin is not None or program.runnable.tests:
        session.input.add(stdin or "")
        session.input.end()
    return session


def _enter(folder: str) -> None:
    try:
        os.chdir(folder)
    except (OSError, ValueError) as error:
        raise BadRequest(f"`cwd` must be a folder, and `{folder}` is none") from error


def _set_variable(name: str, value: str | None) -> None:
    try:
        if value is None:
            os.environ.pop(name, None)
        else:
            os.environ[name] = value
            if sys.platform == "win32":
                # The C library takes an empty value for none.
                ctypes.WinDLL("kernel32").SetEnvironmentVariableW(name, value)
    except (OSError, ValueError) as error:
        raise BadRequest(f"`env` cannot set {name!r} to {value!r}") from error


def _words(arguments: Arguments) -> list[str]:
    words = arguments.get("args", list) or []
    if not all(isinstance(word, str) and "\0" not in word for word in words):
        raise BadRequest("`args` must be an array of strings without NUL characters")
    return [word.encode(errors="replace").decode() for word in words]


def _texts(arguments: Arguments, name: str) -> dict[str, str | None]:
    texts = arguments.get(name, dict) or {}
    if not all(isinstance(text, str | None) for text in texts.values()):
        raise BadRequest(f"each value in `{name}` must be a string")
    return texts
