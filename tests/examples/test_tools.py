"""The examples that take input or arguments, held to Python's answers where it has one."""

import calendar
import csv
import io
import json
import os
import select
import shutil
import statistics
import subprocess
from pathlib import Path
from random import Random
from unicodedata import east_asian_width

import pytest

from tests.support.commands import TIMEOUT_SECONDS, XERO, run_command, write_files, xero

EXAMPLES = Path(__file__).parents[2] / "examples"

pytestmark = pytest.mark.needs("cc")


@pytest.fixture(scope="module")
def tool(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tools")

    def built(name):
        if not (folder / name).exists():
            source = EXAMPLES / f"{name}.xe"
            if not source.exists():
                # Building a project writes into its folder.
                source = shutil.copytree(EXAMPLES / name, folder / "projects" / name)
            assert xero("build", "-O0", source, "-o", folder / name).returncode == 0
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


def calculated(tool, rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    outcome = run_command([tool("spreadsheet"), "-", "--csv"], stdin="\ufeff" + text.getvalue())
    return list(csv.reader(io.StringIO(outcome.stdout))), outcome


def test_a_spreadsheet_in_any_order(tool):
    random = Random(0)
    rows = random.sample(range(1, 201), 200)
    values = {f"A{row}": random.randint(1, 99) for row in rows[:3]}
    typed = dict(values)
    for row in rows[3:]:
        names = random.sample(list(values), 3)
        a, b, c = (values[name] for name in names)
        formula, values[f"A{row}"] = random.choice(
            [
                ("={}-{}/7-{}/9", a - b / 7 - c / 9),
                ("=({}+{})/(1+{}^2)", (a + b) / (1 + c**2)),
                ("=MEDIAN({},{},{},5)*50%", statistics.median([a, b, c, 5]) / 2),
                ("=MAX({},-{})+SQRT(ABS({}))", max(a, -b) + abs(c) ** 0.5),
                ("=IF({}>=3.21,{},{}+1)", b if a >= 3.21 else c + 1),
            ]
        )
        typed[f"A{row}"] = formula.format(*names)
    column = [f"A{row}" for row in sorted(rows)]
    shown, _ = calculated(tool, [[typed[name]] for name in column])
    assert [float(text) for (text,) in shown] == pytest.approx([values[name] for name in column])


def test_a_spreadsheet_of_chinese_lines_up(tool):
    command = [tool("spreadsheet"), EXAMPLES / "spreadsheet" / "grades.csv", "--set", "B2=59"]
    heading, _, *lines = run_command(command).stdout.splitlines()
    widths = {
        tuple(sum(1 + (east_asian_width(c) in "WF") for c in part) for part in line.split("|")[:-1])
        for line in [heading, *lines]
    }
    rows = [[part.strip() for part in line.split("|")] for line in lines]
    assert len(widths) == 1
    assert rows[1] == ["2", "学生甲", "59", "88", "79", "226", "2", "补考"]
    assert rows[7][2] == f"{statistics.stdev([59, 75, 81, 66]):.2f}"
    assert rows[8] == ["9", "及格人数", "3", "3", "4", "", "", "2"]


def test_a_spreadsheet_looks_up_and_keeps_text(tool):
    rows = [["茶", 3, '=VLOOKUP("糕",A1:B3,2)'], ["糕", 4, '=SUMIF(A1:A3,"茶",B1:B3)'], ["茶", 5, '="="&B1']]
    shown, _ = calculated(tool, rows)
    assert [row[2] for row in shown] == ["4", "8", "'=3"]


def test_a_spreadsheet_says_why_cells_fail(tool):
    shown, outcome = calculated(tool, [["=B1", "=A1", "=1/0", "=C1+1", "=2*(3", "=TOTAL(1)", "=6*7"]])
    assert shown == [["#CYCLE!", "#CYCLE!", "#DIV/0!", "#DIV/0!", "#SYNTAX!", "#NAME?", "42"]]
    assert outcome.returncode == 1
    assert outcome.stderr.splitlines()[::2] == [
        "A1: #CYCLE! it depends on the cycle A1 -> B1 -> A1",
        "C1: #DIV/0! the divisor is zero",
        "E1: #SYNTAX! character 6: expected `)`, found the end",
    ]


def test_a_spreadsheet_writes_only_a_new_file(tool, tmp_path):
    write_files(tmp_path, {"表 1.csv": "=6*7\n"})
    command = [tool("spreadsheet"), "表 1.csv", "--csv", "--output"]
    assert [run_command([*command, name], cwd=tmp_path).returncode for name in ("表 1.csv", "表 2.csv")] == [2, 0]
    assert [path.read_text(encoding="utf-8") for path in sorted(tmp_path.iterdir())] == ["=6*7\n", "42\n"]


@pytest.mark.parametrize(
    "command",
    [
        *["word_count -n", "word_count absent", "json_format absent", "csv_table html", "calendar 2024 13"],
        *["spreadsheet absent", "spreadsheet --set", "spreadsheet --set ZZ999999=1"],
    ],
)
def test_a_wrong_call_is_refused(tool, command, tmp_path):
    name, *arguments = command.split()
    outcome = run_command([tool(name), *arguments], cwd=tmp_path)
    assert (outcome.returncode in (1, 2), outcome.stdout, name in outcome.stderr) == (True, "", True)
