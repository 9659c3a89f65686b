"""`xero explain`: print the page of a diagnostic or fault code."""

from argparse import ArgumentParser

from xero_core.cli.console import CommandError, Status, show
from xero_core.diagnostics.codes import Code, Fault
from xero_core.diagnostics.explanations import explain
from xero_core.diagnostics.resemblance import LOOSE, closest


def main(parser: ArgumentParser, arguments: list[str]) -> int:
    parser.add_argument("code", metavar="CODE", help="what a message shows in brackets, such as undefined-name")
    code = parser.parse_args(arguments).code.strip("[]")
    page = explain(code)
    if page is None:
        meant = closest(code, [*Code, *Fault], LOOSE)
        hint = f"; did you mean `{meant}`?" if meant else ""
        raise CommandError(f"there is no code `{code}`{hint}", Status.WRONG_CALL)
    show(page)
    return Status.SUCCESS
