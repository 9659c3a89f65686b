import json
import sys
from contextlib import suppress
from pathlib import Path

from tests.support.commands import TIMEOUT_SECONDS, write_files
from tests.support.xero_tests import SPREADSHEET, check_library, line_counts, passed_records
from tests.windows.processes import XERO_EXE, result_of

ENDINGS = """\
extern fn strlen(text: i64) -> i64;
fn say(text: string) {
    println(text);
}
fn unused() { println(0); }
fn deeper(n: i64) -> i64 { return deeper(n + 1) + 1; }
test "出错" { say("甲"); assert("绿" + "茶" == "红茶"); }
test "退出" { say("乙"); xero::os::exit(0); }
test "崩溃" { say("丙"); println(strlen(8)); }
test "溢出" { say("丁"); println(deeper(0)); }
test "超时" { say("戊"); print("未完"); loop {} }
test "通过 😀" { say("己"); xero::io::eprintln(xero::io::read_all() + "完"); }
"""


def test_the_library_passes_its_tests(folder):
    check_library(folder, "-O2")


def test_the_spreadsheet_passes_its_tests(folder):
    passed_records(SPREADSHEET, folder)


def test_each_way_of_ending_costs_only_its_test_in_chinese(folder):
    write_files(folder, {"源/测试.xe": "\ufeff" + ENDINGS.replace("\n", "\r\n")})
    options = ["--format", "json", "--timeout", "8", "--coverage", "覆盖 率.info"]
    status, output, errors = result_of([XERO_EXE, "test", *options, "源\\测试.xe"], stdin=b"not for the tests")
    assert (status, errors) == (1, "")
    records = json.loads(output)
    assert [(one["name"], one["line"], one["fault"] and one["fault"]["code"], one["output"]) for one in records] == [
        ("出错", 7, "assertion-failed", "甲\n"),
        ("退出", 8, "exit", "乙\n"),
        ("崩溃", 9, "crash", "丙\n"),
        ("溢出", 10, "stack-overflow", "丁\n"),
        ("超时", 11, "timeout", "戊\n未完"),
        ("通过 😀", 12, None, "己\n完\n"),
    ]
    assert {one["module"] for one in records} == {"测试"}
    assert '"绿茶"' in records[0]["fault"]["message"] and '"红茶"' in records[0]["fault"]["message"]

    ((source, counts),) = line_counts(folder / "覆盖 率.info").items()
    assert source == folder / "源/测试.xe"
    assert counts.pop(6) > 1000 and counts == {3: 6, 5: 0}

    status, output, errors = result_of([XERO_EXE, "test", "--filter", "测试::出错", "源"])
    assert (status, errors) == (1, "")
    assert "出错" in output and "甲\n" in output and output.endswith("0 passed, 1 failed\n") and "\r" not in output


def test_what_a_test_has_started_ends_with_the_tests(folder):
    import _winapi

    start = "import subprocess, sys\nprint(subprocess.Popen([sys._base_executable, 'wait.py']).pid)"
    source = 'extern fn system(command: string) -> i32;\ntest "a" { system("python start.py"); }'
    write_files(folder, {"start.py": start, "wait.py": "import time\ntime.sleep(600)", "a.xe": source})
    path = {"PATH": str(Path(sys._base_executable).parent)}
    [record] = json.loads(result_of([XERO_EXE, "test", "--format", "json", "a.xe"], env=path)[1])
    process_id = int(record["output"])
    with suppress(OSError):  # It may have gone already.
        handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, process_id)
        assert _winapi.WaitForSingleObject(handle, TIMEOUT_SECONDS * 1000) == 0
