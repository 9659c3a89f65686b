"""Sets this checkout up in `.venv`, and runs its commands there. The scripts beside this file only start it.

    setup [dev]    installs the project, unless that is up to date; `dev` adds the tools for tests and checks
    install DIR    installs the project anew in that environment, and shows pip's steps; `:XeroInstall` runs this
    xero ARGS...   runs `xero`
    test ARGS...   runs the tests that need no editor, valgrind, Wine or qemu; the arguments go to pytest

It must start on an older Python too, since it is what looks for a newer one.
"""

from __future__ import annotations

import os
import signal
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
IS_WINDOWS = os.name == "nt"
_PYTHON_INSIDE = "Scripts/python.exe" if IS_WINDOWS else "bin/python"
PYTHON = ENVIRONMENT / _PYTHON_INSIDE

_IS_NEW_ENOUGH = "import sys; sys.exit(sys.version_info < (3, 11))"


def main(command: str = "", *arguments: str) -> None:
    if command == "setup" and arguments in ((), ("dev",)):
        set_up(*arguments)
    elif command == "install" and len(arguments) == 1:
        install(Path(arguments[0]).absolute(), ".", "--progress-bar=off")
    elif command == "xero":
        set_up()
        _hand_over(str(PYTHON.with_name("xero" + PYTHON.suffix)), *arguments)
    elif command == "test":
        set_up("dev")
        os.chdir(ROOT)
        # The tests start `xero` hundreds of times, and each would compile every changed source again.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        _hand_over(str(PYTHON), "-m", "pytest", "--numprocesses", "2", "--dist", "worksteal", *arguments)
    else:
        sys.exit(__doc__)


def set_up(extra: str = "") -> None:
    # An editable install holds the checkout's path, so it is out of date once that has moved.
    wanted = os.fsencode(ROOT) + b"\n" + (ROOT / "pyproject.toml").read_bytes()
    stamp = ENVIRONMENT / (f"installed-{extra}" if extra else "installed")
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Setting up .venv ...", file=sys.stderr, flush=True)
    install(ENVIRONMENT, f".[{extra}]" if extra else ".", "--quiet")
    for each in (stamp, ENVIRONMENT / "installed"):
        each.write_bytes(wanted)


def install(environment: Path, project: str, verbosity: str) -> None:
    python = str(environment / _PYTHON_INSIDE)
    has_pip = _succeeds(python, "-m", "pip", "--version", is_quiet=True)
    if not has_pip and not _succeeds(*_find_python(), "-m", "venv", str(environment)):
        sys.exit("error: Python cannot make a virtual environment; on Debian and Ubuntu, install python3-venv")
    flags = (verbosity, "--no-user", "--disable-pip-version-check")
    if not _succeeds(python, "-m", "pip", "install", *flags, "--editable", project):
        sys.exit("error: pip could not install the project; it needs the network, or a mirror in pip's configuration")
    # Where PYTHONDONTWRITEBYTECODE is set, as in many containers, every start would compile the sources again.
    _succeeds(python, "-m", "compileall", "-q", "xero_core", "xero_lsp", "xero_dap")


def _find_python() -> list[str]:
    versions = [f"3.{minor}" for minor in range(11, 16)]
    named = [["py", f"-{version}"] if IS_WINDOWS else [f"python{version}"] for version in versions]
    for command in ([sys.executable], ["python3"], ["python"], *named):
        if _succeeds(*command, "-c", _IS_NEW_ENOUGH, is_quiet=True):
            return command
    sys.exit("error: Xero needs Python 3.11 or later, and there is none on PATH")


def _succeeds(*command: str, is_quiet: bool = False) -> bool:
    """Runs a step of the set-up. Standard input and output belong to the command that is waiting for it."""
    # Imported late, since most starts have nothing to set up.
    from subprocess import DEVNULL, call

    output = DEVNULL if is_quiet else sys.stderr
    try:
        return call(command, cwd=ROOT, stdin=DEVNULL, stdout=output, stderr=output) == 0
    except OSError:
        return False


def _hand_over(*command: str) -> None:
    """Lets the command have this process's streams, signals and exit status."""
    if not IS_WINDOWS:
        os.execv(command[0], command)
    # Windows has no `exec`. The child gets Ctrl+C from the console by itself.
    from subprocess import call

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(call(command))


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
