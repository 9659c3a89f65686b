"""MIR to the text of LLVM IR. Nothing is decided here: each instruction is translated as it stands.

`functions.py` translates; `values.py` and `types/` write the code that copies, releases, prints and compares each type;
`runtime/` is the support that is the same for every program.
"""

from xero_core import mir
from xero_core.bulk_work import bulk_work
from xero_core.codegen import entry, functions, recording
from xero_core.codegen.options import Debug, Options
from xero_core.codegen.output import Output
from xero_core.mir.instructions import Program
from xero_core.sema.model.modules import Module

__all__ = ["Debug", "Options", "generate"]


def generate(module: Module, options: Options, program: Program | None = None) -> str:
    """The IR of a module that has no errors, with the run-time support that it uses. It may be lowered already."""
    with bulk_work():
        lower = mir.lower_program if options.whole_program else mir.lower_module
        program = program or lower(module, options.optimize)
        if options.print_slot:
            recording.mark_prints(program, options.print_slot)
        output = Output(program, options, module.source)
        functions.write_all(output)
        if options.whole_program:
            entry.write(output)
        return output.text()
