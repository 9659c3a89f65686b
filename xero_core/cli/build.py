"""`xero build`: write a native executable, and for a project its object file and IR."""

from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

from xero_core.atomic_writes import replacing
from xero_core.backend import linker
from xero_core.backend.front_end import runnable
from xero_core.cli.arguments import add_link, add_optimization, add_path, program_file
from xero_core.cli.build_outputs import choose_outputs
from xero_core.cli.console import Status, tell, writing
from xero_core.cli.reporting import report_as_text
from xero_core.diagnostics.rendering import display_name
from xero_core.syntax.dump import dump_tokens, dump_tree
from xero_core.workspace import Project, Workspace


def main(parser: ArgumentParser, arguments: list[str]) -> int:
    add_optimization(parser)
    parser.add_argument("-g", dest="debug_info", action="store_true", help="add information for a debugger")
    parser.add_argument("-o", dest="output", metavar="OUT", type=Path, help="where to write the executable")
    add_link(parser)
    add_path(parser)
    options = parser.parse_args(arguments)
    build(program_file(options.path), options.optimize, options.debug_info, options.output, options.link)
    return Status.SUCCESS


def build(
    file: Path,
    optimize: bool | None = None,
    debug_info: bool = False,
    output: Path | None = None,
    link: Sequence[str] = (),
) -> None:
    workspace = Workspace()
    reports = workspace.check(file)
    report_as_text([found for report in reports.values() for found in report if not found.is_error])
    program = runnable(workspace, file, link)
    if program.project is not None:
        _dump(workspace, program.project)
    inputs = [*reports, *[library.file for library in program.libraries if library.file]]
    outputs = choose_outputs(file, program.project, output, inputs)
    compiler = linker.find_linker()

    from xero_core.backend import pipeline

    result = pipeline.build(program, optimize, debug_info)
    _write(outputs.object_file, result.object_code)
    _write(outputs.ir_file, result.ir.encode())
    with writing(outputs.executable):
        linker.link(compiler, result.object_code, outputs.executable, result.c_functions, program.libraries)
    tell(f"built {display_name(outputs.executable)}")


def _write(path: Path | None, content: bytes) -> None:
    if path is None:
        return
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            draft.write_bytes(content)


def _dump(workspace: Workspace, project: Project) -> None:
    for file in project.modules.values():
        if project.print_tokens:
            tell(f"tokens of {display_name(file)}\n{dump_tokens(workspace.module(file).source)}")
        if project.print_ast:
            tell(f"tree of {display_name(file)}\n{dump_tree(workspace.module(file).tree)}")
