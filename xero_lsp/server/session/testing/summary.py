"""Verdicts as text, for a client that has nowhere else to show them."""

from xero_core.backend.testing.verdicts import Case, Failure, Report
from xero_core.diagnostics.rendering import printable

_MOST_LISTED = 3
_LONGEST_LINE = 200


def summary(report: Report, is_stopped: bool) -> str:
    """The totals, and a line for each of the first failures."""
    lines = [_first_line(verdict.case, verdict.failure) for verdict in report.verdicts if verdict.failure]
    shown = [line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}…" for line in lines[:_MOST_LISTED]]
    rest = [f"and {len(lines) - len(shown)} more"] if len(lines) > len(shown) else []
    return "\n".join([_totals(report, is_stopped), *shown, *rest])


def transcript(report: Report, is_stopped: bool) -> str:
    """The totals, and each failure with its whole message and what its test wrote."""
    lines = [_totals(report, is_stopped)]
    for verdict in report.verdicts:
        if failure := verdict.failure:
            lines += [_first_line(verdict.case, failure), *map(_legible, failure.message.splitlines()[1:])]
            lines += map(_legible, verdict.output.splitlines())
    return "\n".join(lines)


def _totals(report: Report, is_stopped: bool) -> str:
    if not report.verdicts and not is_stopped:
        return "no test was found"
    failed = sum(verdict.failure is not None for verdict in report.verdicts)
    totals = f"{'stopped: ' if is_stopped else ''}{len(report.verdicts) - failed} passed, {failed} failed"
    counts = [count for by_line in report.line_counts.values() for count in by_line.values()]
    return f"{totals}; {sum(map(bool, counts)):,} of {len(counts):,} lines ran" if counts else totals


def _first_line(case: Case, failure: Failure) -> str:
    message = next(iter(failure.message.splitlines()), "")
    return printable(f'"{case.name}", {failure.place.name}:{failure.place.line}: {message}')


def _legible(line: str) -> str:
    return printable(line.expandtabs(4))
