"""`xero explain`: print the page of a diagnostic or fault code."""

from argparse import ArgumentParser
from difflib import get_close_matches

from xero_core.cli.console import CommandError, Status, show
from xero_core.diagnostics.codes import Code, Fault
from xero_core.diagnostics.explanations import explain


def main(parser: ArgumentParser, arguments: list[str]) -> int:
    parser.add_argument("code", metavar="CODE", help="what a message shows in brackets, such as undefined-name")
    code = parser.parse_args(arguments).code.strip("[]")
    page = explain(code)
    if page is None:
        close = get_close_matches(code, [*Code, *Fault], n=1)
        hint = f"; did you mean `{close[0]}`?" if close else ""
        raise CommandError(f"there is no code `{code}`{hint}", Status.WRONG_CALL)
    show(page)
    return Status.SUCCESS
