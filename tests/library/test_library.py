"""The package `xero`, held to Python's answers on edge cases."""

import json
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


def test_classes_of_characters(printed):
    characters = "".join(map(chr, range(32, 128))) + "\t\n\ré５\u00a0，"
    classes = {
        "digit": string.digits,
        "alpha": string.ascii_letters,
        "upper": string.ascii_uppercase,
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
        "vec2 {} == vec2 { y = math::eps }, vec2 {} != vec2 { x = math::eps / 2 }": "false false",
        "vec2 {}.normalized(), vec2 { x = math::eps }.normalized()": "(0.000000, 0.000000) (1.000000, 0.000000)",
        "up.normalized(), up.cosine(up), up.distance(-up)": "(0.000000, 1.000000) 1.000000 4.000000",
        'str::join([], "-").len(), str::join(["a"], "-"), str::find_first("xyz"[1..3], \'z\')': "0 a 1",
    }
    program = "const up: vec2 = vec2 { y = 2.0 };" + "".join(f"println({case});\n" for case in cases)
    assert dict(zip(cases, printed(program).splitlines(), strict=True)) == cases
