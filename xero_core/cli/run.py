"""`xero run`: compile with the JIT, and become the program."""

from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from xero_core.backend.front_end import runnable
from xero_core.cli.arguments import add_optimization, add_path, program_file
from xero_core.diagnostics.rendering import display_name
from xero_core.workspace import Workspace


def main(parser: ArgumentParser, arguments: list[str]) -> NoReturn:
    parser.usage = "xero run [-O0|-O2] [PATH] [-- ARGS]"
    add_optimization(parser)
    add_path(parser)
    split = arguments.index("--") if "--" in arguments else len(arguments)
    options = parser.parse_args(arguments[:split])
    run(program_file(options.path), options.optimize, arguments[split + 1 :])


def run(file: Path, optimize: bool | None = None, arguments: Sequence[str] = ()) -> NoReturn:
    program = runnable(Workspace(), file)

    from xero_core.backend.pipeline import load

    load(program, optimize).run_and_exit([display_name(file), *arguments])
