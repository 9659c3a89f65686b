"""The `xero` command: how it starts and ends. `dispatch.py` picks the subcommand, each of which is one file."""

from __future__ import annotations

import gc
import os
import signal
import sys
from contextlib import suppress
from typing import TYPE_CHECKING, NoReturn

from xero_core.cli.console import CommandError, Status, complain, prepare_streams, standard_output
from xero_core.lack_of_memory import OUT_OF_MEMORY, is_lack_of_memory, memory_in_reserve

if TYPE_CHECKING:
    from xero_core.cli.fixing import Fixer


def main(fixer: Fixer | None = None) -> NoReturn:
    """Run the command. `fixer` is for `check --fix`: the installed command, `xero_lsp/command.py`, gives it."""
    # The process is short-lived, and nearly all that it makes stays in use to the end.
    gc.disable()
    try:
        prepare_streams()
        status = _run(sys.argv[1:], fixer)
    except KeyboardInterrupt:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        with suppress(BrokenPipeError):
            complain("interrupted")
        # A shell stops its loop only for a command that died of the signal.
        if sys.platform != "win32":
            signal.raise_signal(signal.SIGINT)
        status = Status.CONTROL_C_EXIT if sys.platform == "win32" else Status.FAILURE
    except BrokenPipeError:
        # The reader has seen enough, as in `xero ir a.xe | head`.
        status = Status.CLOSED_PIPE
    # Freeing the trees one node at a time would only keep the user waiting.
    os._exit(status)


def _run(arguments: list[str], fixer: Fixer | None) -> int:
    try:
        with memory_in_reserve():
            return _dispatch(arguments, fixer)
    except BrokenPipeError:
        raise
    except CommandError as error:
        complain(str(error))
        return error.status
    except Exception as error:
        if is_lack_of_memory(error):
            complain(OUT_OF_MEMORY)
        else:
            _report(error)
        return Status.FAILURE


def _dispatch(arguments: list[str], fixer: Fixer | None) -> int:
    # Imported here, where Ctrl+C gives no traceback.
    from xero_core.cli.dispatch import dispatch

    try:
        return dispatch(arguments, fixer)
    except SystemExit as request:
        # argparse has printed help or a complaint, and not flushed it.
        with standard_output():
            return int(request.code or 0)


def _report(error: Exception) -> None:
    from xero_core.backend.errors import CompileErrors, describe_failure
    from xero_core.cli.reporting import report_as_text
    from xero_core.workspace import UnreadableFile

    if isinstance(error, CompileErrors):
        report_as_text(error.errors)
    elif isinstance(error, UnreadableFile) and error.was_opened:
        report_as_text([error.diagnostic])
    elif sys.flags.dev_mode:
        raise error
    else:
        complain(describe_failure(error))
