"""The results of tests as text, JSON and JUnit XML, and their coverage as LCOV."""

import json
import os
import re
from collections.abc import Callable
from itertools import groupby

from xero_core.backend.run_record import LineCounts
from xero_core.backend.testing.verdicts import Failure, Verdict, as_record
from xero_core.cli.console import wants_colour
from xero_core.diagnostics.rendering import printable

_FORBIDDEN_IN_XML = re.compile("[^\t\n\r -\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
_CALLS_BEFORE_GAP = 10
_MOST_LINES_OF_OUTPUT = 200
_LONGEST_LINE_OF_OUTPUT = 2_000
_RED, _GREEN = "1;31", "1;32"


def as_text(verdicts: list[Verdict]) -> str:
    def paint(text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if os.isatty(1) and wants_colour() else text

    failed = [(verdict, verdict.failure) for verdict in verdicts if verdict.failure]
    lines = []
    for verdict, failure in failed:
        lines.append(f"{paint('FAILED', _RED)} {printable(verdict.case.full_name)}")
        lines += [f"  {printable(line)}" for line in _described(failure).split("\n")]
        if verdict.output:
            lines += ["  output:", *[f"    {line}" for line in _shown_lines(verdict.output)]]
        lines.append("")
    summary = f"{len(verdicts) - len(failed)} passed, {len(failed)} failed"
    return "\n".join([*lines, paint(summary, _RED if failed or not verdicts else _GREEN)])


def as_json(verdicts: list[Verdict]) -> str:
    return json.dumps(list(map(as_record, verdicts)), indent=2)


def as_junit(verdicts: list[Verdict]) -> str:
    from xml.etree.ElementTree import Element, SubElement, indent, tostring

    def totals(group: list[Verdict]) -> dict[str, str]:
        failures, seconds = sum([bool(one.failure) for one in group]), sum([one.seconds for one in group])
        return {"tests": str(len(group)), "failures": str(failures), "errors": "0", "time": f"{seconds:.6f}"}

    root = Element("testsuites", totals(verdicts))
    for (_, module), grouped in groupby(verdicts, lambda one: (one.case.place.file, one.case.module)):
        group = list(grouped)
        suite = SubElement(root, "testsuite", {"name": module, **totals(group)})
        for (place, _, name), seconds, output, failure in group:
            facts = {"file": place.name, "line": str(place.line), "time": f"{seconds:.6f}"}
            case = SubElement(suite, "testcase", {"name": name, "classname": module, **facts})
            if failure:
                SubElement(case, "failure", type=failure.code, message=failure.message).text = _described(failure)
            if output:
                SubElement(case, "system-out").text = output
    indent(root)
    # A reader would turn a bare CR into a line feed.
    text = _FORBIDDEN_IN_XML.sub("\ufffd", tostring(root, "unicode")).replace("\r", "&#13;")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}'


FORMATS: dict[str, Callable[[list[Verdict]], str]] = {"text": as_text, "json": as_json, "junit": as_junit}


def as_lcov(counts: LineCounts) -> bytes:
    lines = []
    for file, of_file in counts.items():
        lines += ["TN:", f"SF:{os.path.abspath(file)}", *[f"DA:{line},{of_file[line]}" for line in sorted(of_file)]]
        lines += [f"LF:{len(of_file)}", f"LH:{sum(map(bool, of_file.values()))}", "end_of_record"]
    return "".join([f"{line}\n" for line in lines]).encode(errors="surrogateescape")


def _described(failure: Failure) -> str:
    calls = [
        f"  in `{call.function}`" + (f", called at {call.place.shown}" if call.place else "") for call in failure.calls
    ]
    if failure.omitted_calls:
        calls.insert(_CALLS_BEFORE_GAP, f"  ... {failure.omitted_calls} more calls")
    borrow = [f"  the borrow began at {failure.borrow.shown}"] if failure.borrow else []
    return "\n".join([f"{failure.place.shown}: runtime error[{failure.code}]: {failure.message}", *borrow, *calls])


def _shown_lines(output: str) -> list[str]:
    """The first and the last lines, as a terminal can show them."""
    lines, half = output.replace("\r\n", "\n").removesuffix("\n").split("\n"), _MOST_LINES_OF_OUTPUT // 2
    if len(lines) > _MOST_LINES_OF_OUTPUT:
        lines[half:-half] = ["[lines are left out here; `--format json` has more]"]
    cut = [line if len(line) <= _LONGEST_LINE_OF_OUTPUT else f"{line[:_LONGEST_LINE_OF_OUTPUT]}..." for line in lines]
    return ["\t".join(map(printable, line.split("\t"))) for line in cut]
