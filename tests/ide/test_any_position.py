"""Hover and definition at many places of the conformance programs, whole and cut short."""

import random
from pathlib import Path

from xero_core.bulk_work import bulk_work
from xero_core.source import Source
from xero_core.workspace import Workspace
from xero_core.workspace.files import BUILTINS_PATH, read_source
from xero_lsp.ide.definition import definitions_at
from xero_lsp.ide.entry_point import entry_point
from xero_lsp.ide.hover import hover_at

PROGRAMS = sorted((Path(__file__).parents[1] / "programs").rglob("*.xe"))


def test_every_answer_is_about_the_place_that_was_asked():
    choose = random.Random(1)
    answers = 0
    for path in [BUILTINS_PATH, *choose.sample(PROGRAMS, 40)]:
        workspace = Workspace()
        whole = read_source(path).text
        cut = choose.randrange(len(whole))
        for text in (whole, whole[:cut] + whole[cut + choose.randrange(40) :]):
            workspace.open(Source(path, text))
            module = workspace.module(path)
            with bulk_work():
                assert (entry_point(module) or module.span).source is module.source
                for offset in [0, len(text), *choose.choices(range(len(text)), k=100)]:
                    hover = hover_at(module, offset)
                    answers += hover is not None
                    assert hover is None or (hover.code and hover.span.start <= offset <= hover.span.end)
                    assert hover is not None or not definitions_at(workspace, module, offset)
    assert answers > 2_000  # Silence would pass all of the above.
