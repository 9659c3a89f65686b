"""What must hold of any text, for the lexer, the parser, the checker and the formatter."""

import re
import zlib
from itertools import pairwise
from random import Random

from tests.support.analyses import analysis
from tests.support.formatting import formatted
from tests.syntax.corpus import random_edit
from tests.syntax.trees import assert_parsers_agree, assert_same_items, assert_well_formed, diagnostics, errors, parsed
from xero_core.backend import llvm
from xero_core.backend.listing.listings import ir_with_lines
from xero_core.diagnostics.rendering import render
from xero_core.source import Source
from xero_core.syntax.lexer import comments, lex, with_holes_opened
from xero_core.syntax.parser import parse
from xero_core.workspace import Workspace

FILE = "untitled:main"
LONGEST_FOR_THE_GRAMMAR = 300
"""It is some thirty times slower than the parser."""


def lexer(text):
    """Tokens and comments stand in order, and only blanks lie between them."""
    tokens = lex(text)
    spans = sorted([*zip(tokens.starts, tokens.ends, strict=True), *comments(text)])
    assert spans[-1][1] == len(text)
    for (_, end), (start, _) in pairwise([(0, int(text.startswith("\ufeff"))), *spans]):
        assert end <= start
        assert re.fullmatch(r"\s*", text[end:start])
    opened = with_holes_opened(tokens)
    assert all(end <= start for end, start in zip(opened.ends, opened.starts[1:], strict=False))


def parser(text):
    """The tree is well formed, is that of the grammar, and after an edit is that of a fresh parse."""
    tree = parsed(text)
    assert_well_formed(tree)
    if len(text) <= LONGEST_FOR_THE_GRAMMAR:
        assert_parsers_agree(text)
    edited = _edited(tree.source)
    again, fresh = parse(edited, tree), parse(edited)
    assert_same_items(again, fresh)
    assert diagnostics(again) == diagnostics(fresh)


def checker(text):
    """Diagnostics can be shown, a program without errors gives valid IR, and an edit gives a fresh analysis."""
    source = Source(FILE, text)
    workspace = Workspace()
    workspace.open(source)
    found = workspace.check(FILE, portable=True)[FILE]
    assert all(render(diagnostic, colour=False) for diagnostic in found)
    if not any(diagnostic.is_error for diagnostic in found):
        with llvm.Compilation(ir_with_lines(workspace.module(FILE), whole_program=False), llvm.PORTABLE_CPU, False):
            pass  # Making it verifies it.
    if len(text) % 4 == 0:  # It takes three more analyses.
        _assert_edit_gives_fresh_analysis(workspace, source)


def formatter(text):
    """It keeps tokens and comments, and is idempotent."""
    if not errors(parsed(text)):
        formatted(text)


PROPERTIES = {check.__name__: check for check in (lexer, parser, checker, formatter)}


def _assert_edit_gives_fresh_analysis(workspace, source):
    edited = _edited(source)
    fresh = Workspace()
    for one in (workspace, fresh):
        one.open(edited)
    assert analysis(workspace, FILE) == analysis(fresh, FILE)


def _edited(source):
    random = Random(zlib.crc32(source.text.encode(errors="replace")))
    return source.edited(*random_edit(random, source.text))
