"""The conformance programs in `tests/programs`. A case is a file, or a folder for a program of several files."""

from pathlib import Path

from tests.programs import run as programs

ROOT = Path(programs.__file__).parent.resolve()
CASES = list(programs.cases(ROOT))
REJECTED = [case for case in CASES if case.parent.name == "reject"]
RUNNABLE = [case for case in CASES if case.parent.name != "reject"]
SINGLE_FILES = sorted(path for path in ROOT.glob("*/*/*.xe") if path.name != "invalid_encoding.xe")


def case_name(case):
    return case.relative_to(ROOT).as_posix()
