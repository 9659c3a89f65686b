"""Checked modules in; their IR or assembly out, with the source line that each line comes from."""

import os
from collections.abc import Container, Sequence
from dataclasses import replace
from functools import partial

from xero_core.backend import llvm
from xero_core.backend.listing.assembly_fragments import assembly_part
from xero_core.backend.listing.assembly_lines import assembly_listing
from xero_core.backend.listing.fragments import PartText, joined
from xero_core.backend.listing.ir_fragments import ir_part
from xero_core.backend.listing.ir_lines import ir_listing
from xero_core.backend.listing.results import Listing
from xero_core.backend.pipeline import host_options
from xero_core.codegen import Debug, Generator, generate
from xero_core.codegen.marks import Marks
from xero_core.codegen.parts import Part
from xero_core.sema.model.modules import Module


class Lister:
    """Lists one module at one level. After an edit, LLVM gets only the parts that have changed."""

    def __init__(self, module: Module, optimize: bool, follows_edits: bool = True) -> None:
        self._marks = Marks(module)
        self._options = replace(host_options(optimize, whole_program=False, debug=Debug.LINES), marks=self._marks)
        self._generator = Generator(module, self._options, follows_edits)
        self._texts: dict[bool, dict[str, PartText]] = {False: {}, True: {}}
        """For IR and for assembly: the last listing's parts, by their keys."""

    def listing(self, assembly: bool) -> Listing:
        generated = self._generator.update()
        own = generated.own_functions()
        parts, known = generated.listed_parts(own), self._texts[assembly]
        missing = sorted([part for part in parts if part.key not in known], key=Part.size, reverse=True)
        jobs = [partial(self._compile, part, set(own), assembly) for part in missing]
        known.update(llvm.on_large_stacks(jobs, os.cpu_count() or 1))
        self._texts[assembly] = {part.key: known[part.key] for part in parts}
        return joined(list(self._texts[assembly].values()), self._marks.lines())

    def close(self) -> None:
        self._generator.close()

    def _compile(self, part: Part, own: Container[str], assembly: bool) -> tuple[str, PartText]:
        with llvm.Compilation(part.text(), llvm.PORTABLE_CPU, self._options.optimize) as compilation:
            if assembly:
                return part.key, assembly_part(assembly_listing(compilation.assembly()))
            return part.key, ir_part(ir_listing(compilation.ir()), own)


def listing(modules: list[Module], optimize: bool, assembly: bool) -> Listing:
    """The code of each module in turn, where no edit will follow."""
    return in_turn([Lister(module, optimize, follows_edits=False).listing(assembly) for module in modules])


def in_turn(listings: Sequence[Listing]) -> Listing:
    lines: list[int | None] = []
    for one in listings:
        lines += one.lines
    return Listing("\n".join([one.text for one in listings]), lines or [None])


def ir_with_lines(module: Module, whole_program: bool) -> str:
    """The module's IR with line information, so that the optimiser's remarks have positions."""
    return generate(module, host_options(True, whole_program, Debug.LINES))
