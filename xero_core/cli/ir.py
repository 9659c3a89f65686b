"""`xero ir`: print what a file compiles to."""

from argparse import ArgumentParser
from pathlib import Path

from xero_core.backend.front_end import modules_to_list
from xero_core.bulk_work import bulk_work
from xero_core.cli.arguments import add_optimization, add_path, program_file
from xero_core.cli.console import Status, show
from xero_core.cli.progress import showing_progress
from xero_core.workspace import Workspace


def main(parser: ArgumentParser, arguments: list[str]) -> int:
    add_optimization(parser)
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--asm", action="store_true", help="print assembly instead of LLVM IR")
    form.add_argument("--mir", action="store_true", help="print MIR, which shows each copy, release and check")
    add_path(parser)
    options = parser.parse_args(arguments)
    file = program_file(options.path)
    with showing_progress("compiling"):
        text = _text(file, bool(options.optimize), options.mir, options.asm)
    show(text)
    return Status.SUCCESS


def _text(file: Path, optimize: bool, as_mir: bool, as_assembly: bool) -> str:
    modules = modules_to_list(Workspace(), file)
    if as_mir:
        from xero_core.mir import lower_module
        from xero_core.mir.text import program_text

        with bulk_work():
            return "\n".join([program_text(lower_module(module, optimize)) for module in modules])

    from xero_core.backend.listing.listings import listing

    return listing(modules, optimize, as_assembly).text
