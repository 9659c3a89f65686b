"""`xero run`: compile with the JIT, and become the program."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from xero_core.backend.launch import load_file
from xero_core.cli.arguments import add_link, add_optimization, add_path, program_file, split_at_dashes
from xero_core.cli.progress import showing_progress
from xero_core.diagnostics.rendering import display_name

if TYPE_CHECKING:
    from argparse import ArgumentParser


def main(parser: ArgumentParser, arguments: list[str]) -> NoReturn:
    parser.usage = "xero run [-O0|-O2] [--link NAME] [--watch] [PATH] [-- ARGS]"
    add_optimization(parser)
    add_link(parser)
    parser.add_argument("--watch", action="store_true", help="run again after each change, until Ctrl+C")
    add_path(parser)
    own_arguments, program_arguments = split_at_dashes(arguments)
    options = parser.parse_args(own_arguments)
    file = program_file(options.path)
    if options.watch:
        _watch(file, options.optimize, program_arguments, options.link)
    run(file, options.optimize, program_arguments, options.link)


def run(file: Path, optimize: bool | None = None, arguments: Sequence[str] = (), link: Sequence[str] = ()) -> NoReturn:
    with showing_progress("compiling") as progress:
        program = load_file(file, optimize, link, progress.advance)
    program.run_and_exit([display_name(file), *arguments])


def _watch(file: Path, optimize: bool | None, arguments: Sequence[str], link: Sequence[str]) -> NoReturn:
    from xero_core.backend.worker.protocol import RunRequest
    from xero_core.cli.watched_runs import watch_runs

    watch_runs(RunRequest(file, {}, tuple(arguments), optimize, link=tuple(link), folder=Path.cwd()))
