"""What an editor asks after each key, in conformance programs that are half typed or damaged."""

import random
from itertools import pairwise
from pathlib import Path

from xero_core.bulk_work import bulk_work
from xero_core.sema.analysis.mentions import Role, mentions_of
from xero_core.source import Source
from xero_core.workspace import Workspace
from xero_core.workspace.files import read_source
from xero_lsp.ide.completion import completions_at
from xero_lsp.ide.inlay_hints import (
    bare_type_hints,
    conversion_hints,
    inlay_hints,
    loop_variable_hints,
    parameter_name_hints,
    type_argument_hints,
    variable_type_hints,
)
from xero_lsp.ide.semantic_tokens import semantic_tokens
from xero_lsp.ide.signature_help import signature_help_at

PROGRAMS = sorted((Path(__file__).parents[1] / "programs").glob("*/run/*.xe"))
PRODUCERS = [bare_type_hints, loop_variable_hints, parameter_name_hints, conversion_hints]
PRODUCERS += [variable_type_hints, type_argument_hints]
DEBRIS = [
    *'(){}[].,;:"&=#@\r',
    "::",
    "[=",
    "=>",
    "..",
    "fn ",
    "match ",
    "use ",
    "else ",
    "is ",
    "!(",
    'f"{',
    ":=",
    "😀",
]


def opened(workspace, text):
    workspace.open(Source("untitled:typing", text))
    return workspace.module("untitled:typing")


@bulk_work()
def test_each_name_is_offered_while_its_line_is_typed():
    choose = random.Random(1)
    for path in choose.sample(PROGRAMS, 24):
        workspace, text = Workspace(), read_source(path).text
        uses = [
            (unit.start + mention.start, unit.item.value.text[mention.start : mention.end])
            for unit in opened(workspace, text).units
            for mention in mentions_of(unit)
            if mention.role is not Role.DECLARATION and unit.item.value.text[mention.start : mention.end].isidentifier()
        ]
        for start, name in choose.sample(uses, min(len(uses), 8)):
            typed = text[: start + 1]
            found = completions_at(opened(workspace, typed + text[text.index("\n", start) :]), len(typed))
            assert found and name in [item.label for item in found.items], typed[-80:]


@bulk_work()
def test_damaged_programs():
    choose = random.Random(2)
    completed = helped = 0
    for path in choose.sample(PROGRAMS, 24):
        workspace, text = Workspace(), read_source(path).text
        for _ in range(6):
            place = choose.randrange(len(text))
            text = text[:place] + choose.choice(DEBRIS) + text[place + choose.randrange(12) :]
            module = opened(workspace, text)
            for offset in (0, place, place + 1, len(text), choose.randrange(len(text))):
                found, signatures = completions_at(module, offset), signature_help_at(module, offset)
                completed += found is not None
                helped += signatures is not None
                assert found is None or found.word.start <= offset <= found.word.end
                assert signatures is None or signatures.best < len(signatures.overloads)
        assert all(hint.label for hint in inlay_hints(module, 0, len(text), PRODUCERS))
        for unit in module.units:
            tokens = semantic_tokens(unit, with_lexical=True)
            assert all(first.end <= second.start for first, second in pairwise(tokens))
            assert all(
                token.start < token.end and not {"\r", "\n"} & set(unit.item.value.text[token.start : token.end])
                for token in tokens
            )
    assert completed > 250 and helped > 25  # Silence would pass all of the above.
