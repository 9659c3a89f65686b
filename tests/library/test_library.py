"""The package `xero`, held to Python's answers on edge cases."""

import json
import math
import re
import string
from itertools import product

import pytest

from tests.support.commands import write_files, xero
from xero_core.syntax import nodes
from xero_core.syntax.documentation import documentation, module_documentation
from xero_core.workspace import Workspace
from xero_core.workspace.files import LIBRARY_PATH

TEXTS = ["", "a", "ñ", "aa", "añ", "aaña", "ñañaña", " \t\r\na ñ\n "]


@pytest.fixture
def printed(tmp_path):
    def run(program):
        uses = "use xero::ascii use xero::math use xero::math::linalg::vec2 use xero::str\n"
        write_files(tmp_path, {"main.xe": uses + program})
        outcome = xero("run", "-O0", tmp_path / "main.xe")
        assert (outcome.returncode, outcome.stderr) == (0, "")
        return outcome.stdout

    return run


def literal(value):
    return json.dumps(value, ensure_ascii=False)


def line(*values):
    """What `println` writes, with each line end as Python reads it from a pipe."""
    words = (literal(value) if isinstance(value, bool) else str(value) for value in values)
    return " ".join(words).replace("\r\n", "\n").replace("\r", "\n") + "\n"


@pytest.mark.parametrize("file", sorted(LIBRARY_PATH.rglob("*.xe")), ids=lambda file: file.stem)
def test_a_module_is_clean_and_documented(file):
    workspace = Workspace()
    assert not any(workspace.check(file).values())
    tree = workspace.module(file).tree
    assert module_documentation(tree)
    for item in tree.items[:-1]:
        members = item.node.members if isinstance(item.node, nodes.TypeDeclaration) else []
        for node in (item.node, *members):
            assert documentation(item, node.start, item is tree.items[0]), item.text


def test_searching_and_trimming_pairs_of_strings(printed):
    program = f"""
        for (s in {literal(TEXTS)}) for (t in {literal(TEXTS)}) {{
            println(str::find_first(s, &t), str::find_last(&s, t), str::has(s, t));
            println(str::has_prefix(&s, &t), str::has_suffix(s, t));
            println(str::find_first_in(s, t), str::find_last_in(s, t));
            println(str::find_first_out(s, t), str::find_last_out(s, t));
            println(str::trim(&s, t), str::trim_start(s, &t), str::trim_end(s, t), "|");
        }}"""
    expected = ""
    for s, t in product(TEXTS, TEXTS):
        inside = [index for index, character in enumerate(s) if character in t] or [-1]
        outside = [index for index, character in enumerate(s) if character not in t] or [-1]
        expected += line(s.find(t), s.rfind(t), t in s) + line(s.startswith(t), s.endswith(t))
        expected += line(inside[0], inside[-1]) + line(outside[0], outside[-1])
        expected += line(s.strip(t), s.lstrip(t), s.rstrip(t), "|")
    assert printed(program) == expected


def test_taking_splitting_and_joining(printed):
    program = f"""
        for (s in {literal(TEXTS)}) {{
            println(str::is_empty(s), str::trim(s), str::trim_start(s), str::trim_end(s), "|");
            for (n in [math::i64_min, -1, 0, 1, 2, math::i64_max]) {{
                println(str::take_prefix(s, n), str::take_suffix(&s, n), "|");
            }}
            pieces: array[=string=] = str::split(s, 'a');
            println(pieces.len(), str::join(&pieces, "<>"), str::join(pieces[1..pieces.len()], '/'), "|");
        }}"""
    expected = ""
    for s in TEXTS:
        expected += line(not s, s.strip(), s.lstrip(), s.rstrip(), "|")
        expected += "".join(line(s[:n], s[max(len(s) - n, 0) :], "|") for n in (0, 0, 0, 1, 2, len(s)))
        pieces = s.split("a")
        expected += line(len(pieces), "<>".join(pieces), "/".join(pieces[1:]), "|")
    assert printed(program) == expected


def test_pieces_and_padding(printed):
    texts = [*TEXTS, "\n", "\r\n\r", "a\r\r\n\nb\r", "a\u00a0b\tc\n"]
    program = f"""
        for (s in {literal(texts)}) {{
            for (t in {literal(texts)}) println(s.split(t).len(), s.split(t).join("|").to_bytes());
            println(s.lines().len(), s.lines().join("|").to_bytes(), s.words().len(), s.words().join("|"));
            for (n in [math::i64_min, 0, 3]) println(s.pad_start(n).to_bytes(), s.pad_end(n, '·').to_bytes());
        }}"""
    expected = ""
    for s in texts:
        for pieces in [s.split(t) if t else [s] for t in texts]:
            expected += line(len(pieces), list("|".join(pieces).encode()))
        lines, words = re.split("\r?\n", s), re.findall("[^ \t\r\n]+", s)
        lines = lines if lines[-1] else lines[:-1]
        expected += line(len(lines), list("|".join(lines).encode()), len(words), "|".join(words))
        expected += "".join(line(list(s.rjust(n).encode()), list(s.ljust(n, "·").encode())) for n in (0, 0, 3))
    assert printed(program) == expected


def test_bytes_are_text_only_if_python_agrees(printed):
    edges = [0x00, 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBB, 0xBF, 0xC1, 0xC2, 0xE0, 0xED, 0xEF, 0xF0, 0xF4, 0xF5]
    program = f"""
        edges: array[=u8=] = {edges};
        for (a in edges) for (b in edges) for (c in edges) for (tail in 0..2) {{
            bytes := [a, b, c];
            if (tail == 1) bytes.push_back(0x80);
            if (str::from_bytes(bytes) is option::some(text)) println(text.len(), text.to_bytes());
        }}"""
    given = [bytes(start) + tail for start in product(edges, repeat=3) for tail in (b"", b"\x80")]
    valid = [one for one in given if one.decode(errors="ignore").encode() == one]
    assert printed(program) == "".join(line(len(one.decode()), list(one)) for one in valid)


def test_powers_and_divisors_wrap(printed):
    numbers = [-(2**63), -12, -1, 0, 1, 3, 18, 2**63 - 1]
    program = f"""for (a in {numbers}) for (b in {numbers}) {{
        println(math::gcd(a, b));
        if (b >= 0) println(math::power(a, b));
    }}"""
    exact = [[math.gcd(a, b), *([pow(a, b, 2**64)] if b >= 0 else [])] for a, b in product(numbers, numbers)]
    assert printed(program) == "".join(line((n + 2**63) % 2**64 - 2**63) for pair in exact for n in pair)


def test_classes_of_characters(printed):
    characters = "".join(map(chr, range(32, 128))) + "\t\n\ré５\u00a0，"
    classes = {
        "digit": string.digits,
        "alpha": string.ascii_letters,
        "upper": string.ascii_uppercase,
        "alnum": string.ascii_letters + string.digits,
        "lower": string.ascii_lowercase,
        "space": " \t\n\r",
        "punct": string.punctuation,
    }
    calls = ", ".join(f"ascii::is_{name}(c)" for name in classes)
    expected = "".join(line(*(character in members for members in classes.values())) for character in characters)
    assert printed(f"for (c in {literal(characters)}) println({calls});") == expected


def test_edge_cases_of_numbers_vectors_and_arguments(printed):
    cases = {
        "math::abs(math::i32_min + 1), math::abs(-0.0)": "2147483647 0.000000",
        "math::min(math::i64_min, 0), math::max(math::i32_min, math::i32_max)": "-9223372036854775808 2147483647",
        "math::min(0.0 / 0.0, 1.0), math::max(1.0, 0.0 / 0.0)": "1.000000 1.000000",
        "math::clamp(1.5, 3.0, 2.0), math::clamp(i64(7), 0, 5)": "2.000000 5",
        "math::round(0.49999999999999994), math::round(-0.5), math::fract(-3.0)": "0.000000 -1.000000 0.000000",
        "math::sqrt(-1.0), math::ln(0.0), math::pow(0.0, 0.0), math::pow(2, 10)": "nan -inf 1.000000 1024.000000",
        "type(math::sqrt(4)), type(math::log(f32(8), f32(2))), type(math::min([1].len(), 2))": "f64 f32 i64",
        "math::tau == 2 * math::pi, math::pi_inv == 1 / math::pi, math::e == math::exp(1.0)": "true true true",
        "type(math::hypot(f32(3), f32(4))), math::hypot(f32(3e30), f32(4e30)) < f32(6e30)": "f32 true",
        "math::atan2(-0.0, -1.0), math::hypot(1.0 / 0.0, 0.0 / 0.0), math::hypot(3, 4)": "-3.141593 inf 5.000000",
        "vec2 {} == vec2 { y = math::eps }, vec2 {} != vec2 { x = math::eps / 2 }": "false false",
        "vec2 {}.normalized(), vec2 { x = math::eps }.normalized()": "(0.000000, 0.000000) (1.000000, 0.000000)",
        "up.normalized(), up.cosine(up), up.distance(-up)": "(0.000000, 1.000000) 1.000000 4.000000",
        'str::join([], "-").len(), str::join(["a"], "-"), str::find_first("xyz"[1..3], \'z\')': "0 a 1",
    }
    program = "const up: vec2 = vec2 { y = 2.0 };" + "".join(f"println({case});\n" for case in cases)
    assert dict(zip(cases, printed(program).splitlines(), strict=True)) == cases
