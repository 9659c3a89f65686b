"""Narrow and wide strings, in every pairing, held to Python's answers."""

import random

import pytest

from tests.support.executables import VALGRIND

# Each text is taken as it is read, and again made wide.
SOURCE = """
    use xero::str;
    fn both_widths(text: string) -> array[=string=] {
        wide := text + '宽';
        return [text, wide[..text.len()]];
    }
    while (xero::io::read_line() is option::some(line)) {
        parts := line.split('|');
        for (a in both_widths(parts[0])) {
            for (b in both_widths(parts[1])) {
                keys: set[=string=];
                keys.add(a);
                spliced := a;
                spliced[a.len() / 2..] = b;
                println(a == b, a < b, a > b, keys.has(b), a + b, -a, spliced, a.to_bytes().len());
                println(a.find_first(b), a.find_last(b), a.has_prefix(b), a.has_suffix(b), a.replace(b, "-"));
                println(str::join(a.split(b), b + "/"), a.split(if (b == "") 'a' else b[0]), f"{a:_>9}{b:→<9}");
            }
        }
    }
"""


def expected(a, b):
    facts = [a == b, a < b, a > b, a == b, a + b, a[::-1], a[: len(a) // 2] + b, len(a.encode())]
    finds = [a.find(b), a.rfind(b), a.startswith(b), a.endswith(b), a.replace(b, "-") if b else a]
    pieces = [f"{b}/".join(a.split(b)) if b else a, f"[{', '.join(a.split(b[:1] or 'a'))}]", f"{a:_>9}{b:→<9}"]
    return [" ".join(map(str, row)).lower() for row in (facts, finds, pieces)] * 4


def pairs():
    """Of every length around the 16 bytes that a search and a hash take at once. `š` and `慡` have bytes like `a`."""
    rng = random.Random(1)
    for length in range(52):
        for alphabet in ("ab", "aaaab", "aaabš", "a慡é😀"):
            text, other = ("".join(rng.choices(alphabet, k=count)) for count in (length, rng.randint(0, 4)))
            start = rng.randint(0, length)
            yield from [(text, part) for part in (text, other, text[start : start + 5], text[-7:], text[:-1] + "b")]


@pytest.mark.parametrize("under", [(), pytest.param(VALGRIND, marks=pytest.mark.needs("valgrind"))], ids=["", "memory"])
def test_no_operation_tells_the_widths_apart(program, under):
    outcome = program(SOURCE)(stdin="".join(f"{a}|{b}\n" for a, b in pairs()).encode(), under=under)
    assert (outcome.returncode, outcome.stderr) == (0, b"")
    assert outcome.stdout.decode().splitlines() == [line for pair in pairs() for line in expected(*pair)]
