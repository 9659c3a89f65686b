"""MIR to the text of LLVM IR. Nothing is decided here: each instruction is translated as it stands.

`functions.py` translates; `values.py` and `types/` write the code that copies, releases, prints and compares each type;
`runtime/` is the support that is the same for every program. `generator.py` keeps it all up to date through edits.
"""

from xero_core.codegen.generator import Generated, Generator
from xero_core.codegen.options import Debug, Options
from xero_core.mir.instructions import Program
from xero_core.sema.model.modules import Module

__all__ = ["Debug", "Generated", "Generator", "Options", "generate"]


def generate(module: Module, options: Options, program: Program | None = None) -> str:
    """The IR of a module that has no errors, in one piece, with the run-time support that it uses.

    It may be lowered already.
    """
    return Generator(module, options, follows_edits=False).update(program).whole().text()
