import signal
import subprocess

import pytest

from tests.support.commands import XERO, write_files, xero

HELLO = 'println("你好");\n'
FAULTY = "fn divide(n: i32) -> i32 {\n    return 1 / n;\n}\nprintln(1);\nfor (n in 0..3) println(divide(n));\n"
PROJECT = {
    "app/xero.project.toml": "",
    "app/main.xe": "fn main() { println(words::GREETING); }",
    "app/words.xe": 'const GREETING: string = "hi";',
}


@pytest.mark.parametrize(
    "arguments",
    [
        ["run", "a b.xe"],
        ["run", "-O0", "a b.xe"],
        ["run", "a b.xe", "-O2"],
        ["run", "a b.xe", "--", "--help", "--", "x"],
        ["a b.xe"],
    ],
)
def test_ways_to_run_a_file(arguments):
    write_files(".", {"a b.xe": HELLO})
    outcome = xero(*arguments)
    assert (outcome.returncode, outcome.stdout, outcome.stderr) == (0, "你好\n", "")


@pytest.mark.parametrize("path", ["app", "app/xero.project.toml", "app/words.xe", None])
def test_ways_to_run_a_project(path, tmp_path):
    write_files(".", PROJECT)
    assert (xero("run", path) if path else xero("run", cwd="app")).stdout == "hi\n"
    assert not (tmp_path / "app" / "build").exists()


def test_errors_are_printed_and_warnings_are_not():
    write_files(".", {"a.xe": "fn main() {\n    unused: i32 = 1;\n    println(nothing);\n}\n"})
    outcome = xero("run", "a.xe")
    assert (outcome.returncode, outcome.stdout) == (1, "")
    assert outcome.stderr.startswith("error[undefined-name]")
    assert "unused-name" not in outcome.stderr


def test_a_file_without_an_entry_point():
    write_files(".", {"a.xe": "fn helper() {}"})
    outcome = xero("run", "a.xe")
    assert outcome.returncode == 1
    assert "[no-entry-point]" in outcome.stderr


@pytest.mark.parametrize(
    ("settings", "flags", "is_o2"),
    [
        (None, [], False),
        (None, ["-O2"], True),
        (None, ["-O0"], False),
        ("", [], False),
        ("", ["-O2"], True),
        ('profile = "release"', [], True),
        ('profile = "release"', ["-O0"], False),
        ('[profiles.debug]\nopt_level = "os"', [], True),
    ],
)
def test_default_optimisation(settings, flags, is_o2):
    """A program lists the calls that led to a fault, unless it asks for `-O2`."""
    write_files(".", {"a.xe": FAULTY} | ({} if settings is None else {"xero.project.toml": settings}))
    outcome = xero("run", "a.xe", *flags)
    assert (outcome.returncode, outcome.stdout) == (101, "1\n")
    assert outcome.stderr.startswith("a.xe:2:")
    assert ("a.xe:5:" in outcome.stderr) != is_o2


@pytest.mark.parametrize(("flag", "word"), [("-a", "StringLiteral"), ("--ast", "Call"), ("--tok", "punctuation")])
def test_upstream_flags_print_syntax_and_then_run(flag, word):
    write_files(".", {"a.xe": HELLO})
    outcome = xero("a.xe", flag)
    assert word in outcome.stdout
    assert outcome.stdout.endswith("\n你好\n")


def test_a_locale_that_is_not_utf8():
    write_files(".", {"中文.xe": HELLO + "zero: i32 = 0;\nprintln(1 / zero);", "错.xe": "println(名字);"})
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    outcome = xero("run", "中文.xe", env=ascii_only)
    assert outcome.stdout == "你好\n"
    assert outcome.stderr.startswith("中文.xe:3:")
    assert "`名字`" in xero("run", "错.xe", env=ascii_only).stderr


@pytest.mark.posix
@pytest.mark.parametrize(("ending", "status"), [("ctrl+c", -signal.SIGINT), ("closed pipe", 141)])
def test_ctrl_c_and_a_closed_pipe_end_a_program_quietly(ending, status):
    write_files(".", {"a.xe": 'while (true) { println("again"); }'})
    with subprocess.Popen(
        [*XERO, "run", "a.xe"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert process.stdout.readline() == b"again\n"
        if ending == "ctrl+c":
            process.send_signal(signal.SIGINT)
        else:
            process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", status)


@pytest.mark.parametrize(
    "source", ["xero::io::read_line();", "extern fn getchar() -> i32; while (getchar() != 10) {}"], ids=["Xero", "C"]
)
def test_unread_input_is_left_to_the_next_command(source):
    write_files(".", {"one.xe": source, "input": "first\nsecond\n"})
    with open("input", "rb", buffering=0) as file:
        subprocess.run([*XERO, "run", "one.xe"], stdin=file, check=True)
        assert file.read() == b"second\n"
