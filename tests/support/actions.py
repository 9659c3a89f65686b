"""Asking for code actions as an editor does, and applying them."""

from itertools import pairwise
from textwrap import dedent

from tests.support.fixtures import Fixture
from xero_core.bulk_work import bulk_work
from xero_core.source import Source
from xero_core.syntax import nodes
from xero_core.workspace import Workspace
from xero_lsp.ide.actions import actions_at
from xero_lsp.ide.shared.edit.edits import apply_edits


def outcomes(module, start, end, *kinds, **options):
    """Each action that is offered, with the text that it gives."""
    with bulk_work():
        actions = actions_at(module, start, end, *kinds, **options)
    return [(action, apply_edits((action.module or module).source, action.edits).text) for action in actions]


def offered(text, folder, title="", **options):
    """The text that each action gives, by title, at the fixture's cursor or else for its marked range."""
    fixture = Fixture(text, folder)
    fixture.workspace.open(Source(fixture.path, fixture.texts[fixture.path]))
    start, end = fixture.marks[0][1:3] if fixture.offset is None else (fixture.offset, fixture.offset)
    found = outcomes(fixture.module, start, end, **options)
    return {action.title: result for action, result in found if action.title.startswith(title)}


def check(folder, title, before, after, **options):
    """`after` is what the first action whose title starts with `title` gives; None if there must be no such action."""
    result = next(iter(offered(before, folder, title, **options).values()), None)
    assert result == (after and dedent(after).removeprefix("\n"))


def module_of(text, name="main.xe"):
    """A buffer has no siblings, which would all be read for each unknown name."""
    workspace = Workspace()
    workspace.open(Source(name, text))
    return workspace.module(name)


def places_in(module):
    """The span of every expression, statement and pair of statements."""
    items = list(zip(module.tree.items, module.tree.starts, strict=True))
    places = [(start, base + len(item.text)) for (_, start), (item, base) in pairwise(items)]
    for item, base in items:
        pending = [item.node] if item.node else []
        for node in pending:
            pending += node.children()
            places.append((base + node.start, base + node.end))
            if isinstance(node, nodes.Block):
                places += [(base + first.start, base + second.end) for first, second in pairwise(node.statements)]
    return places
