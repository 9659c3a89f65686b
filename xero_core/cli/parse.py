"""`xero parse`: print a file's syntax tree or tokens, without checking names or types."""

from argparse import ArgumentParser
from pathlib import Path

from xero_core.cli.arguments import absolute
from xero_core.cli.console import Status, show
from xero_core.cli.reporting import report_as_text
from xero_core.diagnostics.codes import Code
from xero_core.diagnostics.record import Diagnostic
from xero_core.source import Source
from xero_core.syntax.dump import dump_tokens, dump_tree
from xero_core.syntax.nodes import SyntaxTree
from xero_core.syntax.parser import parse
from xero_core.workspace.files import may_hold_natives, read_source


def main(parser: ArgumentParser, arguments: list[str]) -> int:
    parser.add_argument("--tokens", action="store_true", help="print the tokens instead of the tree")
    parser.add_argument("--reference", action="store_true", help="judge the file by the normative grammar")
    parser.add_argument("file", metavar="FILE", help="a .xe file")
    options = parser.parse_args(arguments)
    diagnostics = show_syntax(absolute(options.file), options.tokens, not options.tokens, options.reference)
    report_as_text(diagnostics)
    return Status.FAILURE if any(diagnostic.is_error for diagnostic in diagnostics) else Status.SUCCESS


def show_syntax(file: Path, tokens: bool, tree: bool, reference: bool = False) -> list[Diagnostic]:
    """Print what is asked for, as far as it can be made out, and return what the parser found wrong."""
    source = read_source(file)
    parsed = _parse(source, builtins=may_hold_natives(file), reference=reference)
    diagnostics = [parsed] if isinstance(parsed, Diagnostic) else _diagnostics_of(parsed)
    # Past a limit, there may be gigabytes of tokens.
    if tokens and not any(one.code is Code.LIMIT_EXCEEDED for one in diagnostics):
        show(dump_tokens(source))
    if tree and isinstance(parsed, SyntaxTree):
        show(dump_tree(parsed))
    return diagnostics


def _diagnostics_of(tree: SyntaxTree) -> list[Diagnostic]:
    placed_items = zip(tree.items, tree.starts, strict=True)
    return [problem.placed(tree.source, start) for item, start in placed_items for problem in item.problems]


def _parse(source: Source, builtins: bool, reference: bool) -> SyntaxTree | Diagnostic:
    if not reference:
        return parse(source, builtins=builtins)

    from xero_core.syntax.reference import parse_by_grammar

    return parse_by_grammar(source, builtins=builtins)
