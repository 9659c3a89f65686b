"""`xero build`: write a native executable, and for a project its object file and IR."""

import os
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

from xero_core.atomic_writes import replacing
from xero_core.backend.front_end import runnable
from xero_core.backend.libraries import Library
from xero_core.backend.link import linker
from xero_core.cli.arguments import add_link, add_optimization, add_path, add_target, program_file
from xero_core.cli.build_outputs import choose_outputs
from xero_core.cli.console import Status, tell, writing
from xero_core.cli.progress import showing_progress
from xero_core.cli.reporting import report_as_text
from xero_core.diagnostics.rendering import display_name
from xero_core.syntax.dump import dump_tokens, dump_tree
from xero_core.target import Target, host_target
from xero_core.workspace import Project, Workspace


def main(parser: ArgumentParser, arguments: list[str]) -> int:
    add_optimization(parser)
    parser.add_argument("-g", dest="debug_info", action="store_true", help="add information for a debugger")
    parser.add_argument("-o", dest="output", metavar="OUT", type=Path, help="where to write the executable")
    add_link(parser)
    add_target(parser)
    add_path(parser)
    options = parser.parse_args(arguments)
    file = program_file(options.path)
    build(file, options.optimize, options.debug_info, options.output, options.link, options.target)
    return Status.SUCCESS


def build(
    file: Path,
    optimize: bool | None = None,
    debug_info: bool = False,
    output: Path | None = None,
    link: Sequence[str] = (),
    target: Target | None = None,
) -> None:
    target = target or host_target()
    workspace = Workspace()
    with showing_progress("checking"):
        reports = workspace.check(file)
    report_as_text([found for report in reports.values() for found in report if not found.is_error])
    program = runnable(workspace, file, link, target)
    if program.project is not None:
        _dump(workspace, program.project)
    inputs = [*reports, *[library.file for library in program.libraries if library.file]]
    outputs = choose_outputs(file, program.project, output, inputs, target, debug_info)
    tool = linker.find_linker(target)

    with showing_progress("compiling") as progress:
        from xero_core.backend import pipeline

        result = pipeline.build(program, optimize, debug_info, target, progress.advance)
        object_code = linker.merged(tool, result.objects)
        _write(outputs.object_file, object_code)
        if outputs.ir_file:
            _write(outputs.ir_file, result.ir().encode())
    notice = f"linking for {target.name}; the first time, Zig has to prepare its libraries" if tool.is_zig else None
    with writing(outputs.executable), showing_progress("linking", notice):
        linker.link(
            tool,
            object_code,
            outputs.executable,
            result.c_functions,
            program.libraries,
            debug_info=debug_info,
            object_file=outputs.object_file,
        )
    tell(f"built {display_name(outputs.executable)}")
    for library in _libraries_to_bring(program.libraries, outputs.executable, target):
        tell(f"note: it needs a copy of `{display_name(library)}` in its own folder")


def _libraries_to_bring(libraries: Sequence[Library], executable: Path, target: Target) -> list[Path]:
    """The shared libraries that must be copied beside the executable: for another machine, or on Windows."""
    if target.is_host and target.system != "windows":
        return []
    searched = [executable.parent, *map(Path, os.get_exec_path() if target.is_host else [])]
    files = [library.file for library in libraries if library.file and not library.is_static]
    return [file for file in files if not any(os.path.isfile(folder / file.name) for folder in searched)]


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
