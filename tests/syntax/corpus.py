"""The repository's Xero files, and seeded damage to them."""

import re
from pathlib import Path

from xero_core.syntax.tokens import KEYWORDS, PUNCTUATION

ROOT = Path(__file__).parents[2]
FILES = sorted(
    path
    for folder in ROOT.iterdir()
    if not folder.name.startswith(".")
    for path in folder.glob("**/*.xe")
    if "node_modules" not in path.parts
)

_PIECES = re.compile(r"\w+|\s+|.", re.DOTALL)
FRAGMENTS = [
    *sorted(KEYWORDS | PUNCTUATION),
    *["{", "}", "\n}\n", "    }\n", "\n", "\n    ", "\r\n", "\r", " ", "\t", "\u3000", "\x1c", "\ufeff"],
    *["#", "##", '"', "'", "\\", "$", "；", "（", "｛", "｝", "“", "²", "数", "\ud800"],
    *["x", "_", "@", "native ", "let ", "0", "1.5", "9223372036854775808", '"s"', "'c'"],
    *[
        " is ",
        " as ",
        "type ",
        "trait ",
        "static ",
        "macro ",
        "extern ",
        "0x",
        "0b1",
        "e",
        "e-",
        "_1",
        "\\u{41}",
        "\\0",
    ],
    *["loop ", "test ", 'test "t" {', ".0", ".0.1", "(a, b)", "()", "x&", " if (g) => ", "[..]", "[k: v]", "::{a, b}"],
    *["18446744073709551616", "{ x }", "fn () => ", "match (a, b) { _ => 1; }", "break 1;", ", 3=]"],
    *['f"', 'f"{', 'f"{x:>4}"', "{{", "}}", "'}'", " if (a) b else ", "!(", "[=T=]", "fn(", "x = ", "x: T", " | _"],
    *["\nfn f() {\n", "\nstruct s {", "\nuse a::", "\nx.\n", "\nf(1,\n", "\nif (x) ", "p { x = 1", "\nx: i32 = 1;\n"],
]


def is_bundled(path):
    return path.is_relative_to(ROOT / "xero_core/lib")


def text_of(path):
    return path.read_bytes().decode(errors="replace")


def random_edit(random, text):
    """The start, end and replacement of an edit that mostly keeps to the edges of tokens."""
    start = random.randrange(len(text) + 1)
    if random.random() < 0.8 and (piece := _PIECES.match(text, start)):
        start = piece.end()
    end = start
    for _ in range(random.choice([0, 0, 1, 1, 1, 2, 3, 12])):
        end = piece.end() if (piece := _PIECES.match(text, end)) else end
    origin = random.randrange(len(text) + 1)
    copied = text[origin : origin + random.choice([1, 4, 40])]
    return start, end, random.choice(["", copied, random.choice(FRAGMENTS), random.choice(FRAGMENTS)])


def mutated(random, text):
    start, end, replacement = random_edit(random, text)
    return text[:start] + replacement + text[end:]
