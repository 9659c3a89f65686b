"""Checked modules in; their IR or assembly out, with the source line that each line comes from."""

import os

from xero_core.backend import llvm
from xero_core.backend.listing.assembly_lines import assembly_listing
from xero_core.backend.listing.ir_lines import FileTest, ir_listing
from xero_core.backend.listing.results import Listing
from xero_core.backend.pipeline import host_options
from xero_core.codegen import Debug, generate
from xero_core.sema.model.modules import Module
from xero_core.source import FileId


def listing(modules: list[Module], shown: FileId, optimize: bool, assembly: bool) -> Listing:
    """The code of each module in turn, with a line map into the file `shown`."""
    shown_path = os.path.realpath(shown)

    def is_shown_file(directory: str, name: str) -> bool:
        if isinstance(shown, str):
            # LLVM splits a buffer's URI as if it were a path, on Windows after the scheme too.
            return (directory + name).replace("/", "") == shown.replace("/", "")
        return os.path.realpath(os.path.join(directory, name)) == shown_path

    parts = [_listing_of(module, is_shown_file, optimize, assembly) for module in modules]
    return Listing("\n".join(part.text for part in parts), [line for part in parts for line in part.lines] or [None])


def ir_with_lines(module: Module, whole_program: bool) -> str:
    """The module's IR with line information, so that the optimiser's remarks have positions."""
    return generate(module, host_options(True, whole_program, Debug.LINES))


def _listing_of(module: Module, is_shown_file: FileTest, optimize: bool, assembly: bool) -> Listing:
    ir = generate(module, host_options(optimize, whole_program=False, debug=Debug.LINES))
    with llvm.Compilation(ir, llvm.PORTABLE_CPU, optimize) as compilation:
        if assembly:
            return assembly_listing(compilation.assembly(), is_shown_file)
        return ir_listing(compilation.ir(), is_shown_file)
