"""Work that is stopped at any checkpoint leaves the workspace as good as new."""

import re
from contextlib import suppress
from itertools import count

import pytest

from tests.support.fixtures import Fixture
from xero_core.bulk_work import bulk_work
from xero_core.interruption import Interrupted, interruptible
from xero_core.source import Source
from xero_core.syntax.parser import parse
from xero_core.workspace import Workspace
from xero_lsp.ide.formatting import format_module
from xero_lsp.ide.references import references_at
from xero_lsp.ide.rename import follow_moves, rename

PROGRAM = """
    struct p { x: i32; } type a = b; type b = a;
    const k = j; const j = k;
    println(shapes::$0first([p {}]), missing);
    #- shapes.xe
    fn first(items: array) -> i32 { return items[0].x + items[0].y; }
    #- other.xe
    fn g() { shapes::first([1]); }
"""
WORK = {
    "rename": lambda fixture: rename(fixture.workspace, fixture.module, fixture.offset, "head"),
    "references": lambda fixture: references_at(fixture.workspace, fixture.module, fixture.offset, True),
    "move": lambda fixture: follow_moves(fixture.workspace, {fixture.folder / "shapes.xe": fixture.folder / "s.xe"}),
    "format": lambda fixture: format_module(fixture.module),
}


def stop_at(checkpoint):
    passed = count()
    return lambda: next(passed) == checkpoint


def reported(workspace, file):
    return [
        (one.span.source.file, one.span.start, one.message) for own in workspace.check(file).values() for one in own
    ]


def plain(result):
    """Without the addresses of its sources."""
    return re.sub(r"0x\w+", "", repr(result))


@pytest.mark.parametrize("name", WORK)
def test_stopping_anywhere(name, tmp_path):
    fixture = Fixture(PROGRAM, tmp_path)
    expected, diagnostics = plain(WORK[name](fixture)), reported(Workspace(), fixture.path)
    for checkpoint in count(0, 7):
        fixture.workspace = Workspace()
        fixture.workspace.open(Source(fixture.path, fixture.texts[fixture.path]))
        with bulk_work(), suppress(Interrupted), interruptible(stop_at(checkpoint)):
            WORK[name](fixture)
            break
        assert reported(fixture.workspace, fixture.path) == diagnostics
        assert plain(WORK[name](fixture)) == expected
    assert checkpoint > 5


@pytest.mark.parametrize("part", ["fn f() {\nprintln(1);\n}\n", "fn f() {\n", "## a\nb ##\nx := (1 +\n", "}\nx;\n"])
def test_a_file_that_is_loaded_in_steps_is_parsed_as_if_at_once(part, tmp_path):
    fixture = Fixture(
        "".join(part if n % 40 == 0 else f"fn g{n}() {{ println({n}); }}\n" for n in range(3_000)), tmp_path
    )
    with interruptible(lambda: False):
        module = fixture.module
    whole = parse(module.source)
    assert [(item.text, item.problems) for item in module.tree.items] == [
        (item.text, item.problems) for item in whole.items
    ]
    assert [unit.item.value for unit in module.units] == module.tree.items
