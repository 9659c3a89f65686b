"""The `xero` command: how it starts and ends. `dispatch.py` picks the subcommand, each of which is one file."""

import gc
import io
import os
import signal
import sys
from typing import NoReturn

from xero_core.cli.console import CommandError, Status, complain
from xero_core.cli.dispatch import dispatch


def main() -> NoReturn:
    # The process is short-lived, and nearly all that it makes stays in use to the end.
    gc.disable()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="surrogateescape")
    try:
        status = _run(sys.argv[1:])
    except KeyboardInterrupt:
        complain("interrupted")
        # A shell stops its loop only for a command that died of the signal.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.raise_signal(signal.SIGINT)
        status = Status.FAILURE
    except BrokenPipeError:
        # The reader has seen enough, as in `xero ir a.xe | head`.
        status = Status.CLOSED_PIPE
    # Freeing the trees one node at a time would only keep the user waiting.
    os._exit(status)


def _run(arguments: list[str]) -> int:
    try:
        return dispatch(arguments)
    except SystemExit as request:
        # argparse has printed help or a complaint.
        print(end="", flush=True)
        return int(request.code or 0)
    except BrokenPipeError:
        raise
    except CommandError as error:
        complain(str(error))
        return error.status
    except Exception as error:
        _report(error)
        return Status.FAILURE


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
