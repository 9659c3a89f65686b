"""`xero check`: report every diagnostic of some files, folders and projects."""

from __future__ import annotations

import gc
import json
import os
from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from xero_core.cli.arguments import absolute, files_under, parse_with_paths, with_wildcards_expanded
from xero_core.cli.console import CommandError, Status, complain, show, tell
from xero_core.cli.progress import showing_progress
from xero_core.cli.reporting import as_records, report_as_text
from xero_core.diagnostics.record import Diagnostic
from xero_core.workspace import DiskSnapshot, UnreadableFile, Workspace
from xero_core.workspace.files import PACKAGE_FILE, PROJECT_FILE, SOURCE_SUFFIX

if TYPE_CHECKING:
    from xero_core.cli.fixing import Fixer


def main(parser: ArgumentParser, arguments: list[str]) -> int:
    parser.add_argument("--format", choices=("text", "json"), default="text", help="json goes to standard output")
    parser.add_argument("--portable", action="store_true", help="warn of what upstream Xero 2026.2 refuses")
    parser.add_argument("--deny-warnings", action="store_true", help="fail if there is a warning")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--fix", action="store_true", help="first apply the quick fixes that keep the meaning")
    mode.add_argument("--watch", action="store_true", help="check again after each change, until Ctrl+C")
    options = parse_with_paths(parser, arguments, "a .xe file, a project file or a folder")
    checker = _Checker(options.paths, options.portable, options.format == "json")
    if options.watch:
        _watch(checker)
    unwritten_count = checker.fix_all(options.fixer) if options.fix else 0
    checker.check_all()
    checker.report(indent=2)
    has_failed = unwritten_count or checker.error_count() or (options.deny_warnings and checker.found)
    return Status.FAILURE if has_failed else Status.SUCCESS


def _watch(checker: _Checker) -> NoReturn:
    from xero_core.cli.watch import Changes, announce, watch

    def check_again() -> Changes:
        # The workspace does not keep a package's file that is checked on its own.
        files = checker.files_now()
        package_files = DiskSnapshot.of_files([file for file in files if file.name == PACKAGE_FILE])
        checker.workspace.refresh()
        checker.check_all()
        checker.report(indent=None)
        warnings = sum(not diagnostic.is_error for diagnostic in checker.found.values())
        announce(f"errors: {checker.error_count()}, warnings: {warnings}; waiting for a change")
        gc.collect()
        return Changes([checker.workspace.disk_snapshot(), package_files], lambda: checker.files_now() != files)

    gc.freeze()
    watch(check_again)


class _Checker:
    def __init__(self, paths: list[str], portable: bool, as_json: bool) -> None:
        self.found: dict[tuple[object, ...], Diagnostic] = {}
        """Each diagnostic once, though its file may be reached from several others."""
        self.workspace = Workspace()
        self._unreadable_count = 0
        self._paths = paths
        self._portable = portable
        self._as_json = as_json

    def check_all(self) -> None:
        self.found, self._unreadable_count = {}, 0
        with showing_progress("checking") as progress:
            for written in self._written_paths():
                files = _files_at(written, self._report_unreadable)
                if not files:
                    tell(f"warning: there is no `{SOURCE_SUFFIX}` file under `{written}`")
                for done, file in enumerate(files, 1):
                    self._check_file(file)
                    progress.advance(done, len(files))

    def fix_all(self, fixer: Fixer | None) -> int:
        """Fix the files, and give the number of those that could not be written."""
        if fixer is None:
            message = "`--fix` needs the installed `xero` command, or `python -m xero_lsp.command`"
            raise CommandError(message, Status.WRONG_CALL)
        from xero_core.cli.fixing import fix_files

        files = {written: _files_at(written, lambda _: None) for written in self._written_paths()}
        return fix_files(fixer, files, self._portable)

    def report(self, indent: int | None) -> None:
        if self._as_json:
            show(json.dumps(as_records(self.found.values()), indent=indent))
        else:
            report_as_text(list(self.found.values()))

    def error_count(self) -> int:
        return self._unreadable_count + sum(diagnostic.is_error for diagnostic in self.found.values())

    def files_now(self) -> list[Path]:
        return [file for written in self._written_paths() for file in _files_at(written, lambda _: None)]

    def _written_paths(self) -> list[str]:
        return with_wildcards_expanded(self._paths)

    def _check_file(self, file: Path) -> None:
        try:
            reports = self.workspace.check(file, self._portable)
        except UnreadableFile as error:
            self._report_unreadable(error)
            return
        for report in reports.values():
            for found in report:
                source, start, end = found.span
                self.found[source.file, start, end, found.code, found.message, found.label] = found

    def _report_unreadable(self, error: UnreadableFile) -> None:
        self._unreadable_count += 1
        complain(str(error))


def _files_at(written: str, on_error: Callable[[UnreadableFile], None]) -> list[Path]:
    path = absolute(written)
    if not os.path.isdir(path):
        return [path]
    if os.path.exists(path / PROJECT_FILE):
        return [path / PROJECT_FILE]
    candidates = files_under(path, on_error)
    return [file for file in candidates if file.suffix == SOURCE_SUFFIX or file.name in (PROJECT_FILE, PACKAGE_FILE)]
