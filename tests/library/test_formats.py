"""Format strings and `string(x)` at run time, held to Python's answers."""

import random
import struct
import subprocess
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from fractions import Fraction
from itertools import product
from pathlib import Path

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


def shown(program, line, numbers):
    run = program(f"""
        fn show(x: f64) {{ println(f"{line}"); }}
        while (xero::io::read_line() is option::some(line)) {{ show(xero::str::parse_f64(line).unwrap()); }}
    """)
    return run(stdin="".join(f"{x!r}\n" for x in numbers).encode()).stdout.decode().splitlines()


def from_bits(bits, form):
    return struct.unpack(f"<{form}", bits.to_bytes(struct.calcsize(form), "little"))[0]


def test_the_exponent_form_is_that_of_c(program):
    line = "{x:e}|{x:.0e}|{x:014.3e}|{x:<12.1e}|{x:.17e}|{x:.800e}|{x:.900e}"
    source = random.Random(2)
    numbers = [0.0, -0.0, 2.5, 3.5, -9.9996, 5e-324, -2.225073858507201e-308, -1.7976931348623157e308]
    numbers += [from_bits(source.randrange(2047 << 52), "d") for _ in range(200)]
    assert shown(program, line, numbers) == [line.format(x=x) for x in numbers]


def test_the_debug_form_of_an_f64_is_pythons_repr(program):
    source = random.Random(3)
    numbers = [0.0, -0.0, 1e23, 9007199254740993.0, 0.00012345678901234567, *[-(10.0**n) for n in range(-30, 30)]]
    numbers += [from_bits((exponent << 52) + step, "d") for exponent in range(1, 2047) for step in (-1, 0, 1)]
    numbers += [from_bits(source.randrange(bound), "d") for bound in (2047 << 52, 1 << 52, 999) for _ in range(2000)]
    numbers += [round(source.uniform(0, 10.0 ** source.randint(-4, 17)), source.randint(0, 9)) for _ in range(2000)]
    assert shown(program, "{x:?}", numbers) == list(map(repr, numbers))


def test_the_debug_form_of_an_f32_has_the_fewest_digits(program):
    def shortest(bits):
        below, exact, above = [Fraction(from_bits(bits + step, "f")) for step in (-1, 0, 1)]
        low, high, value = (below + exact) / 2, (exact + above) / 2, Decimal(float(exact))
        for count in range(1, 10):
            for way in (None, ROUND_FLOOR, ROUND_CEILING):
                near = Fraction(Context(count, way).plus(value))
                if low < near < high or (near in (low, high) and bits % 2 == 0):
                    return repr(float(near))
        return None

    source = random.Random(4)
    patterns = [(exponent << 23) + step for exponent in range(1, 255) for step in (-1, 0, 1)]
    patterns += [source.randrange(1, bound) for bound in ((255 << 23) - 1, 1 << 23, 999) for _ in range(700)]
    numbers = [from_bits(bits, "f") for bits in patterns]
    assert shown(program, "{f32(x):?}", numbers) == list(map(shortest, patterns))


def test_the_debug_form_reaches_every_depth(program):
    run = program(r"""
        enum tree { leaf(char); fork(tree, tree); }
        struct own { text: string; fn @print() { print(self.text, f"{self.text:?}"); } }
        text := "\0\u{1b}\u{7f}\u{80}'\"\\é";
        quote := '"';
        println(f"{text:?} {quote:?} {text[4]:*^8?} {text[5..7]:?}");
        keys: set[=string=] = ["k"];
        table := ["a": [1.5..0.5..2.0]];
        boxed := tree::fork(tree::leaf('l'), tree::leaf('\t'));
        held: array[=any=] = [own { text = "o" }, "s", u64(18446744073709551615), f32(0.1)];
        println(f"{keys:?} {table:?} {boxed:?}");
        println(f"{held:?} {held}");
        fixed: array[=(char, f32), 2=] = [('a', 0.1), ('b', 1)];
        println(f"{fixed:?} {():?}");
    """)
    assert run().stdout.decode().splitlines() == [
        r""""\0\u{1b}\u{7f}""" + "\x80" + r"""'\"\\é" '"' **'\''** "\"\\" """.rstrip(),
        r"""{"k"} {"a": [[1.5 : 0.5 : 2.0)]} main::tree::fork(main::tree::leaf('l'), main::tree::leaf('\t'))""",
        """[o "o", "s", 18446744073709551615, 0.1] [o "o", s, 18446744073709551615, 0.100000]""",
        "[('a', 0.1), ('b', 1.0)] ()",
    ]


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


@pytest.mark.skipif(not Path("/usr/share/i18n/charmaps").is_dir(), reason="takes glibc's sources of locales")
def test_the_locale_that_c_has_set_does_not_change_the_point(program, tmp_path):
    point = "\N{ARABIC DECIMAL SEPARATOR}"
    numbers = f'LC_NUMERIC\ndecimal_point "<U{ord(point):04X}>"\nthousands_sep ""\ngrouping -1\nEND LC_NUMERIC\n'
    (tmp_path / "numbers").write_text(numbers)
    command = ["localedef", "--force", "-i", "numbers", "-f", "UTF-8", "./other"]
    subprocess.run(command, cwd=tmp_path, capture_output=True)
    run = program("""
        extern fn setlocale(category: i32, name: string) -> i64;
        extern fn printf(format: string, ...) -> i32;
        setlocale(1, "other");
        printf("%.1f\\n", 1.5);
        while (xero::io::read_line() is option::some(line)) {
            x := xero::str::parse_f64(line).unwrap();
            println(f"{x} {x:.0} {x:.20} {x:.0e} {x:e} {x:?}");
        }
        println(-1.0 / 0.0);
    """)
    texts = ["1.5", "-.25e1", "7.", "3", "-1.7976931348623157e308"]
    outcome = run(stdin="\n".join(texts).encode(), env={"LOCPATH": str(tmp_path)})
    lines = [f"{x:f} {x:.0f} {x:.20f} {x:.0e} {x:e} {x!r}" for x in map(float, texts)]
    assert outcome.stdout.decode().splitlines() == [f"1{point}5", *lines, "-inf"]
