"""`xero fmt`: format files in place, or standard input to standard output."""

import os
import shutil
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path

from xero_core.cli.arguments import absolute, files_under, parse_with_paths, with_wildcards_expanded
from xero_core.cli.console import CommandError, Status, complain, show, standard_output, tell
from xero_core.cli.reporting import report_as_text
from xero_core.cli.rewriting import encoded_like, rewrite
from xero_core.diagnostics.rendering import display_name, printable
from xero_core.format import formatted_text, syntax_errors
from xero_core.source import Source
from xero_core.syntax.parser import parse
from xero_core.workspace.files import (
    PACKAGE_FILE,
    PROJECT_FILE,
    SIZE_LIMIT,
    SOURCE_SUFFIX,
    UnreadableFile,
    decode_source,
    may_hold_natives,
    read_source,
    real_path,
)

_STANDARD_INPUT = "<stdin>"


def main(parser: ArgumentParser, arguments: list[str]) -> int:
    parser.add_argument("--check", action="store_true", help="change nothing; list the files that would change")
    options = parse_with_paths(parser, arguments, "a .xe file, a project file, a folder, or - for standard input")
    formatter = _Formatter(options.check)
    for path in dict.fromkeys(with_wildcards_expanded(options.paths)):
        if path == "-":
            formatter.format_standard_input()
        else:
            formatter.format_path(path)
    return formatter.status


class _Formatter:
    """Formats files one by one, and goes on past one that fails."""

    def __init__(self, only_checks: bool) -> None:
        self.status = Status.SUCCESS
        self._only_checks = only_checks
        self._seen: set[Path] = set()

    def format_standard_input(self) -> None:
        """Format to standard output. Bad input is passed on as it is, since an editor puts the output in its place."""
        data = sys.stdin.buffer.read(SIZE_LIMIT + 1)
        is_whole = len(data) <= SIZE_LIMIT
        try:
            source = decode_source(_STANDARD_INPUT, data)
        except UnreadableFile as error:
            self._report(error)
        else:
            if (changed := self._changed_text(source, builtins=False)) is not None:
                data = encoded_like(data, changed)
        if not self._only_checks:
            with standard_output():
                sys.stdout.buffer.write(data)
                if not is_whole:
                    shutil.copyfileobj(sys.stdin.buffer, sys.stdout.buffer)

    def format_path(self, written: str) -> None:
        path = absolute(written)
        if path.name in (PROJECT_FILE, PACKAGE_FILE) and os.path.isfile(path):
            path = path.parent
        files = self._sources_under(path, written) if os.path.isdir(path) else [path]
        for file in files:
            try:
                self._format_file(file)
            except (UnreadableFile, CommandError) as error:
                self._report(error)

    def _sources_under(self, folder: Path, written: str) -> Iterator[Path]:
        """The `.xe` files under the folder, without links that lead out of it: nothing elsewhere may be changed."""
        files = [file for file in files_under(folder, self._report) if file.suffix == SOURCE_SUFFIX]
        if not files:
            tell(f"warning: there is no `{SOURCE_SUFFIX}` file under `{written}`")
        top = real_path(folder)
        for file in files:
            if real_path(file).is_relative_to(top):
                yield file
            else:
                name = printable(display_name(file))
                tell(f"warning: skipped `{name}`, a link that leads out of `{written}`; name it to format it")

    def _format_file(self, file: Path) -> None:
        target = real_path(file)
        if target in self._seen:
            return
        self._seen.add(target)
        if os.path.exists(file) and not os.path.isfile(file):
            raise UnreadableFile(file, "it is not a regular file")
        source = read_source(file)
        changed = self._changed_text(source, builtins=may_hold_natives(file))
        if changed is not None:
            rewrite(file, source, changed, "formatted")

    def _changed_text(self, source: Source, builtins: bool) -> str | None:
        """The text to put in the place of `source`, if any."""
        tree = parse(source, builtins=builtins)
        if errors := syntax_errors(tree):
            report_as_text(errors)
            self.status = Status.FAILURE
            return None
        text = formatted_text(tree)
        if text == source.text:
            return None
        if self._only_checks:
            show(printable(display_name(source.file)))
            self.status = Status.FAILURE
            return None
        return text

    def _report(self, error: UnreadableFile | CommandError) -> None:
        if isinstance(error, UnreadableFile) and error.was_opened:
            report_as_text([error.diagnostic])
        else:
            complain(str(error))
        self.status = Status.FAILURE
