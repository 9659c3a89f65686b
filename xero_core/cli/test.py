"""`xero test`: run the tests of a project, a package, a file or a folder."""

from __future__ import annotations

import gc
import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from xero_core.atomic_writes import replacing
from xero_core.backend.errors import BackendError, CompileErrors, describe_failure
from xero_core.backend.testing.verdicts import Case, Report, Verdict
from xero_core.backend.worker.protocol import SuiteRequest
from xero_core.backend.worker.suite_client import SpareRunner
from xero_core.backend.worker.suite_pool import NotLoaded, SuitePool
from xero_core.cli import verdict_reports
from xero_core.cli.arguments import absolute, add_link, add_optimization, add_path, files_under
from xero_core.cli.console import CommandError, Status, complain, show, tell, writing
from xero_core.cli.progress import Progress, showing_progress
from xero_core.disk import PACKAGE_FILE, PROJECT_FILE, SOURCE_SUFFIX
from xero_core.interruption import Interrupted

if TYPE_CHECKING:
    from collections.abc import Callable

    from xero_core.workspace import UnreadableFile


def main(parser: ArgumentParser, arguments: list[str]) -> int:
    add_optimization(parser)
    add_link(parser)
    parser.add_argument("--filter", metavar="TEXT", default="", help="only the tests whose `module::name` has this")
    parser.add_argument(
        "--timeout", metavar="SECONDS", type=_seconds, default=60.0, help="for each test; 60 by default"
    )
    parser.add_argument("--format", choices=tuple(verdict_reports.FORMATS), default="text")
    parser.add_argument("--coverage", metavar="FILE", help="write how often each line ran, as LCOV")
    parser.add_argument("--watch", action="store_true", help="run them again after each change, until Ctrl+C")
    add_path(parser, "a .xe file, a project, a package or any folder")
    options = parser.parse_args(arguments)
    if options.coverage is not None:
        _require_replaceable(Path(options.coverage))
    spare = SpareRunner()
    try:
        spare.start()
        tester = _Tester(options, spare)
        if options.watch:
            tester.watch()
        return tester.run(tester.request())
    finally:
        spare.end()


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise ArgumentTypeError(f"`{text}` is not a positive number of seconds")


def _require_replaceable(file: Path) -> None:
    """`xero test --coverage main.xe` is an easy slip, and must not cost that file."""
    with writing(file):
        if file.is_dir():
            raise CommandError(f"`--coverage` takes the file to write, and `{file}` is a folder", Status.WRONG_CALL)
    if file.suffix.lower() in (SOURCE_SUFFIX, ".toml"):
        raise CommandError(f"`--coverage` takes the file to write, and `{file}` is a source's name", Status.WRONG_CALL)


class _Tester:
    def __init__(self, options: Namespace, spare: SpareRunner) -> None:
        # Imported while the spare starts.
        from xero_core.backend.worker.runs import Runs

        self._options = options
        self._spare = spare
        self._runs = Runs(moves_to_folders=False, follows_edits=options.watch)

    def request(self) -> SuiteRequest:
        options = self._options
        return SuiteRequest(
            files=tuple(_files_at(options.path)),
            buffers={},
            optimize=options.optimize,
            timeout_seconds=options.timeout,
            counts_lines=options.coverage is not None,
            folder=Path.cwd(),
            filter=options.filter,
            link=tuple(options.link),
        )

    def run(self, request: SuiteRequest, is_outdated: Callable[[], bool] = lambda: False) -> int:
        try:
            with showing_progress("compiling") as progress:
                report = self._report(request, is_outdated, progress)
        except NotLoaded as error:
            tell(str(error))
            return Status.FAILURE
        show(verdict_reports.FORMATS[self._options.format](report.verdicts))
        if request.counts_lines:
            self._write_coverage(report)
        if not report.verdicts:
            wanted = f" has `{request.filter}` in its `module::name`" if request.filter else " was found"
            complain(f"no test{wanted}")
        is_fine = bool(report.verdicts) and not any(verdict.failure for verdict in report.verdicts)
        return Status.SUCCESS if is_fine else Status.FAILURE

    def watch(self) -> NoReturn:
        from xero_core.cli.reporting import report_as_text
        from xero_core.cli.watch import Changes, announce, watch
        from xero_core.workspace import UnreadableFile

        def files_now() -> tuple[object, ...] | None:
            with suppress(UnreadableFile):
                return self.request().files
            return None

        def run_again() -> Changes:
            request = self.request()
            changes = Changes([self._runs.check(request)], lambda: files_now() != request.files)
            try:
                self.run(request, changes.have_come)
            except Interrupted:
                announce("a file has changed; starting again")
                return changes
            except CompileErrors as error:
                report_as_text(error.errors)
            except (UnreadableFile, BackendError) as error:
                complain(describe_failure(error))
            announce("waiting for a change")
            self._spare.start()
            return changes

        gc.freeze()
        watch(run_again)

    def _report(self, request: SuiteRequest, is_outdated: Callable[[], bool], progress: Progress) -> Report:
        suites = self._runs.compile_suites(request, is_outdated, progress.advance)
        total, done, failed = sum([len(suite.cases) for suite in suites]), 0, 0

        def note(event: Case | Verdict) -> None:
            nonlocal done, failed
            if isinstance(event, Verdict):
                done, failed = done + 1, failed + bool(event.failure)
            progress.begin(f"testing: {done} of {total} done, {failed} failed")

        report = SuitePool(suites, request.timeout_seconds, note, self._spare.take).run(is_outdated)
        # A folder's own files are one suite, though those of its subfolders may come between them.
        order = {file: number for number, file in enumerate(request.files)}
        report.verdicts.sort(key=lambda verdict: order.get(verdict.case.place.file, 0))
        return report

    def _write_coverage(self, report: Report) -> None:
        file, content = Path(self._options.coverage), verdict_reports.as_lcov(report.line_counts)
        with writing(file):
            if file.exists() and not file.is_file():  # Such as /dev/stdout.
                file.write_bytes(content)
                return
            file = file.resolve()
            file.parent.mkdir(parents=True, exist_ok=True)
            with replacing(file) as draft:
                draft.write_bytes(content)


def _files_at(written: str) -> list[Path]:
    def give_up(error: UnreadableFile) -> None:
        raise error

    path = absolute(written)
    path = path.parent if path.name == PACKAGE_FILE and path.is_file() else path
    if not path.is_dir():
        return [path]
    if (path / PROJECT_FILE).exists():
        return [path / PROJECT_FILE]
    return [file for file in files_under(path, give_up) if file.suffix == SOURCE_SUFFIX]
