"""Whole commands in the plain and in the compiled form, against compiling and running hello world with clang."""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.processes import XERO, Command, in_compiled_form, run, run_hello_in_c
from benchmarks.realistic_program import EDITS, RealisticProgram
from benchmarks.sessions import Timings

_SIZES = (1_100, 3_000, 10_000)
_MEASURES = {"`xero check`": "check", "`xero run` after an edit": "run", "`xero run`, unchanged": "run"}
_CLANG = "clang"


def main() -> None:
    forms = {"plain": [XERO], "compiled": in_compiled_form([XERO])}
    print("| Program | Command | Plain (ms) | Compiled (ms) | Gain | Against clang |\n|---|---|--:|--:|--:|--:|")
    with TemporaryDirectory() as folder:
        hello, numbers = Path(folder, "hello.xe"), count()
        _compare("hello world", hello, lambda _: f"println({next(numbers)});\n", forms)
        for size in _SIZES:
            program = RealisticProgram(Path(folder, str(size)), size)
            _compare(f"{size:,} lines", program.main, program.edit, forms)


def _compare(name: str, file: Path, edit: Callable[[str], str], forms: dict[str, Command]) -> None:
    timings = Timings()
    file.write_text(edit(next(iter(EDITS))))
    assert len({run([*command, "run", file]).output for command in forms.values()}) == 1
    for kind in EDITS:
        for form, command in forms.items():
            file.write_text(edit(kind))
            with timings.of(_CLANG):
                run_hello_in_c(file.parent)
            for measure, subcommand in _MEASURES.items():
                with timings.of(form + measure):
                    run([*command, subcommand, file])
    medians = timings.medians()
    for measure in _MEASURES:
        plain, compiled = (medians[form + measure] for form in forms)
        ratios = f"{plain / compiled:.2f} | {compiled / medians[_CLANG]:.2f}"
        print(f"| {name} | {measure} | {plain:.0f} | {compiled:.0f} | {ratios} |", flush=True)


if __name__ == "__main__":
    main()
