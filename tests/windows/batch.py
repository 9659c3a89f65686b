"""A process that carries out one `xero` command after another, since starting Python takes long under Wine.

A request is a pickled list of arguments, a folder and the input; the answer is the status and both outputs.
The only change to the product is that ending the process ends just the command, or the program's thread.
"""

import ctypes
import os
import pickle
import sys
import tempfile
from contextlib import ExitStack

from xero_core import cli
from xero_core.backend import jit


class Ended(BaseException):
    pass


def main():
    requests, answers = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    cli.prepare_streams()
    os._exit = end_command
    end_thread = ctypes.cast(ctypes.windll.kernel32.ExitThread, ctypes.c_void_p).value
    system_addresses = jit._system_addresses
    jit._system_addresses = lambda *given: {
        name: end_thread if name in ("exit", "_exit") else address for name, address in system_addresses(*given).items()
    }
    while requests.peek():
        pickle.dump(carry_out(*pickle.load(requests)), answers)
        answers.flush()


def end_command(status):
    raise Ended(status)


_ends = []
"""Their tracebacks keep each program loaded, as Windows still has its handlers."""


def carry_out(arguments, folder, stdin):
    with ExitStack() as stack:
        files = [stack.enter_context(tempfile.TemporaryFile(buffering=0)) for _ in range(3)]
        files[0].write(stdin)
        files[0].seek(0)
        for number, file in enumerate(files):
            os.dup2(file.fileno(), number)
        os.chdir(folder)
        try:
            status = cli._run(arguments, fixer=None)
        except Ended as end:
            _ends.append(end)
            (status,) = end.args
        os.chdir(sys.prefix)
        for file in files:
            file.seek(0)
        return int(status), files[1].read(), files[2].read()


if __name__ == "__main__":
    main()
    ctypes.windll.kernel32.TerminateProcess(ctypes.c_void_p(-1), 0)
