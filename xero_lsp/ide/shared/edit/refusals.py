"""Why an edit of several places is refused before it is tried: some place may be out of sight, or out of reach."""

from collections.abc import Iterable, Iterator

from xero_core.diagnostics.rendering import display_name, printable
from xero_core.interruption import with_checkpoints
from xero_core.sema.model.modules import Unit
from xero_core.source import Source, Span
from xero_core.syntax import nodes
from xero_core.syntax.lexer import lex
from xero_core.syntax.walk import syntax_covering
from xero_core.workspace.program_finder import ModuleGroup, ProgramFinder
from xero_lsp.ide.shared.show.place_names import place_of


class Refusal(Exception):
    """A rename or a refactoring that cannot be done. The message tells the user why."""


def require_all_found(finder: ProgramFinder, name: str) -> None:
    if reason := finder.why_incomplete:
        raise Refusal(f"not every project that may use `{name}` could be found: {reason}; open a smaller folder")


def require_readable(finder: ProgramFinder, groups: Iterable[ModuleGroup], names: list[str]) -> None:
    """The first of `names` is the present one."""
    for group in groups:
        for unreadable, failure in group.failures.items():
            if finder.may_mention(unreadable, names):
                raise Refusal(f"{failure}; it may use `{names[0]}`")


def require_legible(units: Iterable[Unit], name: str) -> None:
    if hidden := next(
        (span for unit in with_checkpoints(units) for span in _hidden_by_syntax_errors(unit, name)), None
    ):
        raise Refusal(f"a syntax error hides what `{name}` means at {place_of(hidden)}; mend that first")


def require_no_hard_links(finder: ProgramFinder, edited: Iterable[Source]) -> None:
    for reason in hard_link_risks(finder, edited):
        raise Refusal(reason)


def hard_link_risks(finder: ProgramFinder, edited: Iterable[Source]) -> Iterator[str]:
    """A warning for each edited file with a hard link. Whether the link sees the edit depends on how it is saved."""
    for pair in finder.hard_links(source.file for source in edited):
        file, other = (printable(display_name(name)) for name in pair)
        yield (
            f"{file} and {other} are hard links to one file, so an edit of one may change the other; "
            "make one a symbolic link or a copy"
        )


def _hidden_by_syntax_errors(unit: Unit, name: str) -> list[Span]:
    """Each place where `name` stands in text that the parser skipped."""
    item = unit.item.value
    if not item.problems or item.node is None or name not in item.text:
        return []
    tokens = lex(item.text)
    written = [
        nodes.TextRange(at, at + len(name))
        for text, at in zip(tokens.texts, tokens.starts, strict=True)
        if text == name
    ]
    covered = [(each, syntax_covering(item, each.start, each.end)) for each in written]
    return [unit.span_of(each) for each, path in covered if not (path and isinstance(path[-1], nodes.Name))]
