import re

import pytest

from tests.support.commands import run_command
from tests.support.executables import build
from xero_core.codegen import Debug

pytestmark = pytest.mark.needs("cc", "gdb")

SOURCE = """
    struct point { x: i32; y: f64; }
    limit: i64 = 5000000000;
    fn scale(p: point&, by: i32) -> f64 {
        half: f32 = 0.5;
        for (i in 3..4) {
            by: i32 = i * 10;
            println(by, limit);
        }
        return p.y * half;
    }
    fn main() {
        origin: point = point { x = 1, y = 2.5 };
        words: array = ["a"];
        result: f64 = scale(&origin, 7);
        println(result, words);
    }
"""


def debug(folder, *commands, source=SOURCE):
    executable = build(source, folder, debug=Debug.FULL)
    options = [argument for command in commands for argument in ("-ex", command)]
    return run_command(["gdb", "-nx", "-batch", *options, executable], env={"DEBUGINFOD_URLS": ""}).stdout


def test_a_breakpoint_shows_the_calls_and_variables(tmp_path):
    prints = [f"print {name}" for name in ("by", "i", "half", "p.y", "limit")]
    session = debug(tmp_path, "break main.xe:7", "run", "backtrace", *prints, "up", "print origin")
    assert re.search(r"#0 +scale \(.*by=7\) at .*main.xe:7\n#1 .* in main \(\) at .*main.xe:14\n", session)
    assert re.findall(r"^\$\d+ = (.*)", session, re.MULTILINE) == [
        "30",
        "3",
        "0.5",
        "2.5",
        "5000000000",
        "{x = 1, y = 2.5}",
    ]


def test_stepping_goes_by_source_line(tmp_path):
    session = debug(tmp_path, "break main.xe:12", "run", *["step"] * 6)
    assert re.findall(r"^(\d+)\t", session, re.MULTILINE) == ["12", "13", "14", "4", "5", "6", "7"]


def test_payloads_bindings_and_entries_are_shown(tmp_path):
    source = """
        fn show[=T=](found: option[=T=], ages: map[=i32, i16=]) {
            if (found is option::some(inside)) {
                println(inside, ages);
            }
        }
        ages: map[=i32, i16=];
        ages[1] = 36;
        show(option::some(2.5), ages);
    """
    prints = [f"print {name}" for name in ("found.variant", "found.some._0", "inside", "ages.entries[0].value")]
    session = debug(tmp_path, "break main.xe:3", "run", *prints, source=source)
    assert re.findall(r"^\$\d+ = (.*)", session, re.MULTILINE) == ["some", "2.5", "2.5", "36"]


def test_the_characters_of_a_string_at_both_widths(tmp_path):
    source = """
    fn show(plain: string, chinese: string) {
        println(plain, chinese);
    }
    show("abc", "a中");
    """
    names = ("plain.shift", "*plain.data.narrow@plain.length", "chinese.shift", "/x chinese.data.wide[1]")
    session = debug(tmp_path, "break main.xe:3", "run", *[f"print {name}" for name in names], source=source)
    assert re.findall(r"^\$\d+ = (.*)", session, re.MULTILINE) == ["0", '"abc"', "2", "0x4e2d"]
