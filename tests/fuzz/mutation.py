"""Changes to a text that often leave it a program, and so reach further than changed bytes do."""

import re

from tests.support.sema_cases import all_cases
from tests.syntax.corpus import FILES, is_bundled, mutated, text_of

LONGEST = 1_500
_PROGRAMS = [text_of(path) for path in FILES if not is_bundled(path)]
_CASES = [re.sub("«[a-z-]+¦|»", "", text) for _, text in all_cases()]
SEEDS = [text for text in (*_CASES, *_PROGRAMS) if len(text) <= LONGEST]

_WORD = re.compile(r"[@\w]+")
_BLANKS = re.compile(r"\s+|\b|$")
_TYPES = [
    *["i8", "i64", "u8", "u64", "f32", "bool", "char", "string", "stringview", "any", "array", "option[=i32=]"],
    *["fn() -> i32", "(i32, string)", "result[=i32, string=]", "array[=i32, 3=]", "set[=i32=]", "map[=string, i32=]"],
]
_VALUES = [
    *["0", "-1", "1.5", "'c'", '"s"', "[]", "[1]", "option::none", "self", "0..2", 'f"{1}"', "fn () {}"],
    *["_", "()", '(1, "s")', "[1: 2]", "18446744073709551615", "loop {}", "{ return; }", "{ break; }", "{ continue; }"],
]
_GAPS = [" ", "\n", "\n\n\n", "\r\n", "\t", " # c\n", " ## c ## ", "\n## c\n d ##\n"]
_WRAPPERS = [
    *["&{}", "({})", "[{}]", "{}[0]", "{}[0..1]", "option::some({})", "array[={}=]", "(if (true) {0} else {0})"],
    *["{}&", "{}?", "{}.0", "{}[1..]", "({0}, {0})", "[{0}: {0}]", "({0} == {0})", "result::ok({})", 'f"{{{}:?}}"'],
    *["{{ {} }}", "loop {{ break {}; }}", "(fn () => {})()", "match ({0}) {{ _ if (true) => {0}; else => {0}; }}"],
]


def mutation(random, text):
    words = list(_WORD.finditer(text))
    lines = text.splitlines(keepends=True)
    if not words:
        return mutated(random, text)
    word, gap = random.choice(words), random.choice(list(_BLANKS.finditer(text)))
    at = random.randrange(len(lines))
    before, after = "".join(lines[:at]), "".join(lines[at + 1 :])
    changes = [
        lambda: mutated(random, text),
        lambda: _replaced(text, word, random.choice(words)[0]),
        lambda: _replaced(text, word, random.choice(_TYPES + _VALUES)),
        lambda: _replaced(text, word, random.choice(_WRAPPERS).format(word[0])),
        lambda: _replaced(text, gap, random.choice(_GAPS)),
        lambda: before + after,
        lambda: before + 'test "t" {\n' + lines[at] + "}\n" + after,
        lambda: before + random.choice(lines) + lines[at] + after,
        lambda: before + random.choice(random.choice(SEEDS).splitlines(keepends=True) or [""]) + lines[at] + after,
    ]
    return random.choice(changes)()


def _replaced(text, match, replacement):
    return text[: match.start()] + replacement + text[match.end() :]
