"""`xero run`: compile with the JIT, and become the program."""

from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from xero_core.backend.launch import load_file
from xero_core.cli.arguments import add_link, add_optimization, add_path, program_file, split_at_dashes
from xero_core.diagnostics.rendering import display_name
from xero_core.workspace import Workspace


def main(parser: ArgumentParser, arguments: list[str]) -> NoReturn:
    parser.usage = "xero run [-O0|-O2] [--link NAME] [PATH] [-- ARGS]"
    add_optimization(parser)
    add_link(parser)
    add_path(parser)
    own_arguments, program_arguments = split_at_dashes(arguments)
    options = parser.parse_args(own_arguments)
    run(program_file(options.path), options.optimize, program_arguments, options.link)


def run(file: Path, optimize: bool | None = None, arguments: Sequence[str] = (), link: Sequence[str] = ()) -> NoReturn:
    load_file(Workspace(), file, optimize, link).run_and_exit([display_name(file), *arguments])
