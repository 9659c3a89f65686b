"""Runs object code in forks of one small process, since starting `xero` would take longer than compiling.

The compiler's own process is large. After each fork of it, every page that it writes would cost a page fault.
"""

import os
import pickle
import signal
import subprocess
import sys
import tempfile
import traceback
from functools import cache
from pathlib import Path

from tests.generated.heap import AuditedProgram
from tests.support import taken_over
from tests.support.processes import IN_LITTLE_MEMORY
from xero_core.backend.jit import LoadedProgram

# In seconds of CPU time, so a busy machine changes no verdict.
_TIME_TO_END = 20
_TIME_TO_GO_ON = 0.03


def run(code, is_endless, is_audited):
    """Gives its exit status, or None if it ran out of time, and what it wrote to each of the two streams."""
    server = _server()
    try:
        _send((code, is_endless, is_audited), server.stdin)
        return pickle.load(server.stdout)
    except BaseException:
        # Its answer might still come, and be taken for the next one.
        server.kill()
        _server.cache_clear()
        raise


@cache
def _server():
    """It ends when this process does, which closes its input."""
    command = [*IN_LITTLE_MEMORY * (sys.platform == "linux"), sys.executable, "-m", __name__]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2])


def _send(message, stream):
    pickle.dump(message, stream)
    stream.flush()


def _run_in_fork(*request):
    with tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
        if (child := os.fork()) == 0:
            _become(*request, stdout, stderr)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        return None if status == -signal.SIGPROF else status, _text_of(stdout), _text_of(stderr)


def _become(code, is_endless, is_audited, stdout, stderr):
    try:
        os.dup2(stdout.fileno(), 1)
        os.dup2(stderr.fileno(), 2)
        image, hot_objects = code
        program = taken_over.install((AuditedProgram if is_audited else LoadedProgram)(image), hot_objects)
        if is_endless:
            os.environ["XERO_LINE_BUFFERED"] = "1"
        signal.setitimer(signal.ITIMER_PROF, _TIME_TO_GO_ON if is_endless else _TIME_TO_END)
        program.run_and_exit(["program"])
    except BaseException:
        os.write(2, traceback.format_exc().encode())
    finally:
        os._exit(70)


def _text_of(file):
    """Only its start, since a wrong program may write without end."""
    file.seek(0)
    return file.read(1 << 20).decode(errors="replace")


if __name__ == "__main__":
    while sys.stdin.buffer.peek():
        _send(_run_in_fork(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
