"""What holds of any source. `formatted` itself checks tokens, comments and idempotence."""

import re
from pathlib import Path
from random import Random

import pytest

from tests.support.formatting import all_documentation, formatted, parsed
from tests.syntax.corpus import FILES, ROOT, text_of
from xero_core.format import syntax_errors
from xero_core.syntax.lexer import lex
from xero_core.workspace.files import BUILTINS_PATH

SNAPSHOTS = [path.read_text(encoding="utf-8") for path in sorted(Path(__file__).with_name("snapshots").glob("*.txt"))]
VALID = [text for text in map(text_of, FILES) if not syntax_errors(parsed(text))]
SHIPPED = [path for path in FILES if path.is_relative_to(ROOT / "examples") or path.is_relative_to(ROOT / "xero_core")]
BLANKS = [" ", "   ", "\t", "\n", "\n  ", "\n\n\n", "\r\n", "\r", "\u3000"]
COMMENTS = [" # line\n", " #\r\n", " ## block ##", " ####", " ## two\n  lines ##", "\n# above\n", "\n## above ##"]
CONTEXTUAL_WORDS = {"as", "is", "type", "trait", "static", "macro", "extern", "loop", "test"}
TERMS = 10_000


def scattered(random, text):
    """The tokens of `text`, some of them made longer, with other white space and comments between."""
    density = random.choice([0.01, 0.1, 1])
    fillers = random.choice([BLANKS, BLANKS + COMMENTS, BLANKS + COMMENTS])
    padding = "x" * random.choice([0, 0, 10, 30])
    tokens = lex(text)
    pieces = []
    for kind, token in zip(tokens.kinds, tokens.texts, strict=True):
        gap = random.choices(fillers, k=random.randint(1, 3)) if random.random() < density else [" "]
        pieces += [*gap, token + padding if kind == "name" and token not in CONTEXTUAL_WORDS else token]
    return "".join(pieces)


def test_every_source_keeps_its_tokens_comments_and_documentation():
    assert len(VALID) > 150
    for text in VALID:
        assert all_documentation(formatted(text)) == all_documentation(text)


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_library_and_examples_are_formatted(path):
    assert formatted(text_of(path), builtins=path.is_relative_to(BUILTINS_PATH.parent)) == text_of(path)


@pytest.mark.parametrize("seed", range(60))
def test_comments_and_white_space_may_stand_anywhere(seed):
    random = Random(seed)
    original = random.choice(SNAPSHOTS).partition("--- formatted")[0] if seed % 2 else random.choice(VALID)
    text = scattered(random, original)
    result = formatted(text)
    assert all_documentation(result) == all_documentation(text)
    assert not re.search(r"[ \t]$|\n\n\n", re.sub(r"\r\n?", "\n", result), re.MULTILINE)


@pytest.mark.parametrize(
    "source",
    [
        "x = " + " + ".join(["1"] * TERMS) + ";",
        "x = [" + ", ".join(["1"] * TERMS) + "];",
        "x = a" + ".f(1)" * TERMS + ";",
        "if (a) {}" + " elif (a) {}" * TERMS,
        "if (a) {}" + " else if (a) {}" * TERMS,
        "x = if (a) 1" + " elif (a) 1" * TERMS + " else 2;",
        "x = " + "if (a) 1 else " * TERMS + "2;",
        "x = a is " + " | ".join(["1"] * TERMS) + ";",
    ],
    ids=["sum", "array", "methods", "elif", "else-if", "elif-value", "else-if-value", "alternatives"],
)
def test_flat_code_of_any_length_is_wrapped(source):
    assert max(map(len, formatted(source).splitlines())) <= 120


@pytest.mark.parametrize("source", ["x = t. # first\n 1 . 0;", "x = t. ## first ## 1 .0;", "x = 3 . 0;"])
def test_part_numbers_never_join_into_a_float(source):
    assert "float" not in lex(formatted(source)).kinds


def test_deepest_nesting():
    assert formatted("x = " + "f([" * 127 + "1" + "])" * 127 + ";").count("\n") > 127


def test_a_chain_of_conditions_stops_moving_right():
    lines = formatted("if (c) " * 500 + "f();").splitlines()
    assert max(len(line) - len(line.lstrip()) for line in lines) == 64 * 4
