"""The installed commands, which start through pip's launchers as a user's do."""

import os
import subprocess
import sysconfig

from tests.support.commands import TIMEOUT_SECONDS

XERO_EXE = os.path.join(sysconfig.get_path("scripts"), "xero.exe")
XERO_LSP_EXE = os.path.join(sysconfig.get_path("scripts"), "xero-lsp.exe")
XERO_DAP_EXE = os.path.join(sysconfig.get_path("scripts"), "xero-dap.exe")


def call(command, stdin=b"", env=None):
    """With bytes in and out, since text would hide a CR. `stdin` may be an open file."""
    source = {"input": stdin} if isinstance(stdin, bytes) else {"stdin": stdin}
    return subprocess.run(command, env=os.environ | (env or {}), capture_output=True, timeout=TIMEOUT_SECONDS, **source)


def result_of(command, **settings):
    """The status, and both streams decoded as strict UTF-8."""
    done = call(command, **settings)
    return done.returncode, done.stdout.decode(), done.stderr.decode()
