"""`xero build`: write a native executable, and for a project its object file and IR."""

import os
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from xero_core.atomic_writes import replacing
from xero_core.backend import linker
from xero_core.backend.front_end import runnable
from xero_core.cli.arguments import add_link, add_optimization, add_path, program_file
from xero_core.cli.console import CommandError, Status, tell, writing
from xero_core.cli.reporting import report_as_text
from xero_core.diagnostics.rendering import display_name
from xero_core.source import FileId
from xero_core.syntax.dump import dump_tokens, dump_tree
from xero_core.workspace import Project, Workspace
from xero_core.workspace.files import PACKAGE_FILE, PROJECT_FILE, SOURCE_SUFFIX, real_path

_EXECUTABLE_SUFFIX = ".exe" if os.name == "nt" else ""


class _Outputs(NamedTuple):
    executable: Path
    object_file: Path | None = None
    ir_file: Path | None = None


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
    outputs = _outputs(file, program.project, output)
    for path in filter(None, outputs):
        _require_free(path, sources=list(reports))
    if output is not None and not output.parent.is_dir():
        raise CommandError(f"cannot write `{output}`: there is no folder `{output.parent}`")
    compiler = linker.find_linker()

    from xero_core.backend import pipeline

    result = pipeline.build(program, optimize, debug_info)
    _write(outputs.object_file, result.object_code)
    _write(outputs.ir_file, result.ir.encode())
    with writing(outputs.executable):
        linker.link(compiler, result.object_code, outputs.executable, result.c_functions, program.libraries)
    tell(f"built {display_name(outputs.executable)}")


def _outputs(file: Path, project: Project | None, output: Path | None) -> _Outputs:
    if project is None:
        return _Outputs(output or Path(file.stem + _EXECUTABLE_SUFFIX))
    folder, name = project.output_folder, project.name
    ir_file = folder / "ir" / f"{name}.ll" if project.emit_ir else None
    return _Outputs(output or folder / (name + _EXECUTABLE_SUFFIX), folder / "obj" / f"{name}.o", ir_file)


def _require_free(path: Path, sources: list[FileId]) -> None:
    if path.is_dir():
        raise CommandError(f"cannot write `{path}`: it is a folder; name the executable with `-o`")
    has_source_name = any(_is_source_name(name) for name in (path.name, real_path(path).name))
    if has_source_name or (path.exists() and any(map(path.samefile, sources))):
        message = f"will not write over the source file `{path}`; name the executable with `-o`"
        raise CommandError(message, Status.WRONG_CALL)


def _is_source_name(name: str) -> bool:
    return name.lower().endswith(SOURCE_SUFFIX) or name.lower() in (PROJECT_FILE, PACKAGE_FILE)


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
