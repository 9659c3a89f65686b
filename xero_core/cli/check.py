"""`xero check`: report every diagnostic of some files, folders and projects."""

import json
import os
from argparse import ArgumentParser
from pathlib import Path

from xero_core.cli.arguments import absolute, files_under, split_at_dashes, with_wildcards_expanded
from xero_core.cli.console import Status, complain, show, tell
from xero_core.cli.reporting import as_records, report_as_text
from xero_core.diagnostics.record import Diagnostic
from xero_core.workspace import UnreadableFile, Workspace
from xero_core.workspace.files import PACKAGE_FILE, PROJECT_FILE, SOURCE_SUFFIX


def main(parser: ArgumentParser, arguments: list[str]) -> int:
    parser.add_argument("--format", choices=("text", "json"), default="text", help="json goes to standard output")
    parser.add_argument("--portable", action="store_true", help="warn of what upstream Xero 2026.2 refuses")
    help_text = "a .xe file, a project file or a folder; by default the current folder"
    parser.add_argument("paths", metavar="PATH", nargs="*", help=help_text)
    mixed, only_paths = split_at_dashes(arguments)
    options = parser.parse_intermixed_args(mixed)

    checker = _Checker(options.portable)
    for path in with_wildcards_expanded([*options.paths, *only_paths]) or ["."]:
        checker.check_path(path)
    if options.format == "json":
        show(json.dumps(as_records(checker.found.values()), indent=2))
    else:
        report_as_text(list(checker.found.values()))
    failed = checker.met_unreadable or any(diagnostic.is_error for diagnostic in checker.found.values())
    return Status.FAILURE if failed else Status.SUCCESS


class _Checker:
    def __init__(self, portable: bool) -> None:
        self.found: dict[tuple[object, ...], Diagnostic] = {}
        """Each diagnostic once, though its file may be reached from several others."""
        self.met_unreadable = False
        self._workspace = Workspace()
        self._portable = portable

    def check_path(self, written: str) -> None:
        path = absolute(written)
        if not os.path.isdir(path):
            files = [path]
        elif os.path.exists(path / PROJECT_FILE):
            files = [path / PROJECT_FILE]
        else:
            candidates = files_under(path, self._report_unreadable)
            files = [
                file for file in candidates if file.suffix == SOURCE_SUFFIX or file.name in (PROJECT_FILE, PACKAGE_FILE)
            ]
        if not files:
            tell(f"warning: there is no `{SOURCE_SUFFIX}` file under `{written}`")
        for file in files:
            self._check_file(file)

    def _check_file(self, file: Path) -> None:
        try:
            reports = self._workspace.check(file, self._portable)
        except UnreadableFile as error:
            self._report_unreadable(error)
            return
        for report in reports.values():
            for found in report:
                source, start, end = found.span
                self.found[source.file, start, end, found.code, found.message, found.label] = found

    def _report_unreadable(self, error: UnreadableFile) -> None:
        self.met_unreadable = True
        complain(str(error))
