"""The examples that take input or arguments, held to Python's answers where it has one."""

import calendar
import json
import os
import select
import subprocess
from pathlib import Path

import pytest

from tests.support.commands import TIMEOUT_SECONDS, XERO, run_command, write_files, xero

EXAMPLES = Path(__file__).parents[2] / "examples"

pytestmark = pytest.mark.needs("cc")


@pytest.fixture(scope="module")
def tool(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tools")

    def built(name):
        if not (folder / name).exists():
            assert xero("build", "-O0", EXAMPLES / f"{name}.xe", "-o", folder / name).returncode == 0
        return folder / name

    return built


def read_until(terminal, ending):
    seen = b""
    while not seen.endswith(ending):
        assert select.select([terminal], [], [], TIMEOUT_SECONDS)[0], seen
        seen += os.read(terminal, 1)
    return seen.decode()


@pytest.mark.parametrize("is_built", [False, True], ids=["run", "built"])
@pytest.mark.parametrize(
    ("typed", "shown"), [("Zoë\n", "Zoë\r\nHello, Zoë!\r\n"), ("\x04", "Hello, stranger!\r\n")], ids=["name", "end"]
)
def test_a_terminal_shows_the_prompt_before_anything_is_typed(tool, is_built, typed, shown):
    terminal, device = pytest.importorskip("pty").openpty()
    command = [tool("greeting")] if is_built else [*XERO, "run", EXAMPLES / "greeting.xe"]
    with subprocess.Popen(command, stdin=device, stdout=device, stderr=device) as process:
        try:
            assert read_until(terminal, b"? ") == "What is your name? "
            os.write(terminal, typed.encode())
            assert read_until(terminal, b"!\r\n") == shown
            assert process.wait(TIMEOUT_SECONDS) == 0
        finally:
            process.kill()
            os.close(terminal)
            os.close(device)


def test_counting_words(tool, tmp_path):
    text = "\ufeffThe cat's café, the 'cat'.\r\n\r\nTHE café—end"
    write_files(tmp_path, {"a b.txt": text})
    expected = f"3 lines, 8 words, 5 different\nthe                 3 {'#' * 30}\ncafé                2 {'#' * 20}\n"
    assert run_command([tool("word_count"), "-n", "2"], stdin=text).stdout == expected
    assert run_command([tool("word_count"), "-n", "2", "a b.txt"], cwd=tmp_path).stdout == expected
    assert run_command([tool("word_count")]).stdout == "0 lines, 0 words, 0 different\n"


@pytest.mark.parametrize("document", [{"a": [1, -2.5e-7, {}, [], None], 'é\n"': {"b": [[True, False]]}}, "\\", 0])
def test_formatting_json(tool, document):
    outcome = run_command([tool("json_format")], stdin="\ufeff" + json.dumps(document) + "\r\n")
    assert outcome.stdout == json.dumps(document, indent=2) + "\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1, column 1: expected a value"),
        ("[1,\n 2,]", "line 2, column 4: expected a value"),
        ('{"a" 1}', "line 1, column 6: expected `:`"),
        ("[01]", "line 1, column 3: expected `,` or `]`"),
        ('"\\u12"', "line 1, column 4: expected four hexadecimal digits"),
        ('"open', 'line 1, column 6: expected a closing `"`'),
        ("[" * 600, "line 1, column 502: expected at most 500 levels of nesting"),
    ],
    ids=range(7),
)
def test_wrong_json_is_placed(tool, text, message):
    outcome = run_command([tool("json_format")], stdin=text)
    assert (outcome.returncode, outcome.stdout, outcome.stderr) == (1, "", f"json_format: {message}\n")


def test_a_table_in_each_style(tool):
    text = 'part,count\r\n"bolt, ""M4""",120\r\na|b,9\r\nnut\r\n'
    assert run_command([tool("csv_table")], stdin=text).stdout.splitlines() == [
        "part        count",
        "----------  -----",
        'bolt, "M4"    120',
        "a|b             9",
        "nut",
    ]
    assert run_command([tool("csv_table"), "markdown", "count"], stdin=text).stdout.splitlines() == [
        "| part       | count |",
        "| ---------- | ----- |",
        "| a\\|b       |     9 |",
        '| bolt, "M4" |   120 |',
        "| nut        |       |",
    ]


@pytest.mark.parametrize(("year", "month"), [(2024, 2), (1900, 2), (2026, 11), (1969, 12)])
def test_a_calendar(tool, year, month):
    assert run_command([tool("calendar"), str(year), str(month)]).stdout == calendar.month(year, month)


def test_the_calendar_of_this_month(tool):
    title, weekdays, first_week, *_ = run_command([tool("calendar")]).stdout.splitlines()
    assert (title.split()[0] in calendar.month_name, weekdays[:2], first_week.split()[0]) == (True, "Mo", "1")


@pytest.mark.parametrize(
    "command", ["word_count -n", "word_count absent", "json_format absent", "csv_table html", "calendar 2024 13"]
)
def test_a_wrong_call_is_refused(tool, command, tmp_path):
    name, *arguments = command.split()
    outcome = run_command([tool(name), *arguments], cwd=tmp_path)
    assert (outcome.returncode in (1, 2), outcome.stdout, name in outcome.stderr) == (True, "", True)
