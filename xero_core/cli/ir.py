"""`xero ir`: print what a file compiles to."""

from argparse import ArgumentParser

from xero_core.backend.front_end import modules_to_list
from xero_core.cli.arguments import add_optimization, add_path, program_file
from xero_core.cli.console import Status, show
from xero_core.workspace import Workspace


def main(parser: ArgumentParser, arguments: list[str]) -> int:
    add_optimization(parser)
    parser.add_argument("--asm", action="store_true", help="print assembly instead of LLVM IR")
    add_path(parser)
    options = parser.parse_args(arguments)
    file = program_file(options.path)
    modules = modules_to_list(Workspace(), file)

    from xero_core.backend.listing.listings import listing

    show(listing(modules, file, bool(options.optimize), options.asm).text)
    return Status.SUCCESS
