import subprocess

import pytest

from tests.support.commands import TIMEOUT_SECONDS
from tests.support.executables import build


@pytest.fixture(params=[False, True], ids=["O0", "O2"])
def program(request, tmp_path):
    """Builds a program at one level, and gives a function that runs it, with bytes in and out."""

    def built(source):
        executable = build(source, tmp_path, request.param)

        def run(*arguments, stdin=b"", under=(), **settings):
            streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | settings
            command = [*under, executable, *arguments]
            return subprocess.run(command, input=stdin, cwd=tmp_path, timeout=TIMEOUT_SECONDS, **streams)

        run.executable = executable
        return run

    return built
