"""Format strings and `string(x)` at run time, held to Python's answers."""

import random
from itertools import product

import pytest

from tests.support.executables import VALGRIND
from tests.support.processes import IN_LITTLE_MEMORY

pytestmark = pytest.mark.needs("cc")


def test_integers_and_text_under_each_specifier(program):
    paddings = ["".join(parts) for parts in product(["", "<", "^", ">", "中^", "=>"], ["", "0"], ["1", "6", "7"])]
    specifiers = [padding + base for padding in ["", *paddings] for base in ("", "x", "b")]
    numbers, words = [0, 42, -42, 2**63 - 1, -(2**63)], ["", "é", "-ab"]
    holes = {"n": specifiers, "word": paddings}
    line = {name: "|".join(f"{{{name}:{one}}}" for one in listed) for name, listed in holes.items()}
    run = program(f"""
        numbers: array[=i64=] = {numbers};
        for (n in numbers) {{ println(f"{line["n"]}"); }}
        for (word in ["", "é", "-ab"]) {{ println(f"{line["word"]}"); }}
    """)
    expected = [line["n"].format(n=n) for n in numbers] + [line["word"].format(word=word) for word in words]
    assert run().stdout.decode().splitlines() == expected


def test_floats_round_exactly_at_any_precision(program):
    line = "|".join(f"{{x:{padding}.{count}?}}" for padding in ("", "012") for count in (*range(20), 30, 1074, 1100))
    run = program(f"""
        fn show(x: f64) {{ println(f"{line.replace("?", "")}"); }}
        while (xero::io::read_line() is option::some(line)) {{ show(xero::str::parse_f64(line).unwrap()); }}
        show(-1.0 / 0.0);
        show(0.0 / 0.0);
    """)
    source = random.Random(1)
    numbers = [0.0, -0.0, 0.5, 1.5, 2.5, 0.125, -0.375, 9.995, 5e-324, 1.7976931348623157e308, 3999999999999999.5]
    numbers += [source.uniform(-1, 1) * 10.0 ** source.randint(-22, 20) for _ in range(300)]
    outcome = run(stdin="".join(f"{x!r}\n" for x in numbers).encode())
    expected = [line.replace("?", "f").format(x=x) for x in (*numbers, float("-inf"), float("nan"))]
    assert outcome.stdout.decode().splitlines() == expected


def test_a_capture_outlasts_the_buffer_and_nests(program):
    run = program("""
        struct nest {
            depth: i32;
            fn @print() {
                for (_i in 0..20000) { print("é中😀"); }
                println(self.depth);
                if (self.depth > 0) { inner := nest {}; print(f"<{inner}>"); }
            }
        }
        print("before");
        text := string(nest { depth = 1 });
        print(text.len(), text);
    """)
    text = f"{'é中😀' * 20000}1\n<{'é中😀' * 20000}0\n>"
    for environment in ({}, {"XERO_LINE_BUFFERED": "1"}):
        assert run(env=environment).stdout.decode() == f"before{len(text)} {text}"


@pytest.mark.parametrize(
    ("ending", "status", "report"),
    [('panic("stop");', 101, b"[panic]: stop"), ("xero::os::exit(3);", 3, b""), ("string(self);", 101, b"overflow")],
)
def test_ending_inside_a_capture_shows_only_real_output(program, ending, status, report):
    run = program(f"""
        struct last {{ fn @print() {{ print("captured"); {ending} }} }}
        print("real");
        println(string(last {{}}));
    """)
    outcome = run(under=IN_LITTLE_MEMORY)
    assert (outcome.returncode, outcome.stdout) == (status, b"real")
    assert report in outcome.stderr and b"captured" not in outcome.stderr


def test_what_a_hole_prints_on_the_way_is_output(program):
    run = program("""
        struct loud {
            fn @print() { print("value"); }
            fn @release() { print("[released]"); }
        }
        fn make() -> loud { print("[made]"); return loud {}; }
        word := "a";
        fn grown() -> i32 { word += "b"; return 1; }
        text := f"{make()} {word} {grown()} {word} {word[1..2]:>2}\\0";
        println(text, text.len());
    """)
    assert run().stdout == b"[made][released]value a 1 ab  b 16\n"


def test_a_width_beyond_memory_is_a_fault(program):
    outcome = program('println(f"{1:1000000}".len());\nprintln(f"{1:99999999999999999999999}");')()
    assert outcome.stdout == b"1000000\n"
    assert outcome.stderr.startswith(b"main.xe:2:") and b"[out-of-memory]" in outcome.stderr


@pytest.mark.needs("valgrind")
def test_memory_is_sound(program):
    run = program('words := ["é", "b"]; println(f"{words:*^30}{-1.5:09.2}{words[0]}", f"", string(words));')
    outcome = run(under=VALGRIND)
    assert (outcome.returncode, outcome.stderr) == (0, b"")
