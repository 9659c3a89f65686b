import os
import re
import sys
from pathlib import Path

import pytest

from tests.support.commands import run_command, write_files, xero

pytestmark = pytest.mark.needs("cc")

HELLO = 'fn main() {\n    println("hi", __sqrt(2.0));\n}\n'
GREETING = "hi 1.414214\n"


def files_under(folder):
    return sorted(path.relative_to(folder).as_posix() for path in Path(folder).rglob("*") if path.is_file())


@pytest.mark.parametrize(("flags", "name"), [([], "a b"), (["-O0", "-o", "out"], "out"), (["-o./-x", "-g"], "-x")])
def test_a_loose_file_gives_one_executable(flags, name):
    write_files(".", {"src/a b.xe": HELLO})
    assert xero("build", "src/a b.xe", *flags).returncode == 0
    assert files_under(".") == sorted([name, "src/a b.xe"])
    assert run_command([f"./{name}"]).stdout == GREETING


@pytest.mark.parametrize(("lines", "optimized"), [(1, True), (10_000, False)])
def test_a_build_optimises_all_but_a_huge_function(lines, optimized):
    """The optimiser inlines `twice`, and its symbol goes."""
    write_files(".", {"a.xe": "fn twice(x: i32) -> i32 { return x * 2; }\nn: i32 = 1;\n" + "n = twice(n);\n" * lines})
    assert xero("build", "a.xe").returncode == 0
    assert (b"a::twice" in Path("a").read_bytes()) != optimized


@pytest.mark.needs("readelf")
def test_an_executable_needs_only_libc_and_libm():
    write_files(".", {"a.xe": HELLO})
    xero("build", "a.xe")
    needed = re.findall(r"NEEDED.*\[(\w+)", run_command(["readelf", "--dynamic", "a"]).stdout)
    assert set(needed) in ({"libc"}, {"libc", "libm"})


@pytest.mark.parametrize(
    ("settings", "arguments", "outputs"),
    [
        ("", ["build", "app"], ["build/debug/app", "build/debug/ir/app.ll", "build/debug/obj/app.o"]),
        (
            'name = "n"\nprofile = "release"\n[build]\npath = "out"\nemit_ir = false',
            ["app/xero.project.toml"],
            ["out/release/n", "out/release/obj/n.o"],
        ),
        ("build.emit_ir = false", ["build", "app/main.xe", "-o", "app/a"], ["a", "build/debug/obj/app.o"]),
    ],
)
def test_a_project_gives_the_outputs_that_its_settings_name(settings, arguments, outputs):
    write_files("app", {"xero.project.toml": settings, "main.xe": HELLO})
    assert xero(*arguments).returncode == 0
    assert files_under("app") == sorted([*outputs, "main.xe", "xero.project.toml"])
    assert run_command([f"app/{outputs[0]}"]).stdout == GREETING


@pytest.mark.parametrize(("key", "shown", "hidden"), [("tokens", "keyword", "Call"), ("ast", "Call", "keyword")])
def test_dumps_go_to_standard_error(key, shown, hidden):
    write_files(".", {"xero.project.toml": f"diag.print_{key} = true", "main.xe": HELLO})
    outcome = xero("build")
    assert (outcome.returncode, outcome.stdout) == (0, "")
    assert shown in outcome.stderr
    assert hidden not in outcome.stderr


def test_warnings_are_printed_and_errors_leave_no_output():
    write_files(".", {"a.xe": "fn main() {\n    unused: i32 = 1;\n}\nfn f() { nothing(); }"})
    outcome = xero("build", "a.xe")
    assert outcome.returncode == 1
    assert re.findall(r"^\w+\[.*?\]", outcome.stderr, re.MULTILINE) == ["warning[unused-name]", "error[undefined-name]"]
    assert files_under(".") == ["a.xe"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["a.xe", "-o", "a.xe"],
        ["a.xe", "-o", "unrelated.xe"],
        ["a.xe", "-o", "link"],
        ["a.xe", "-o", "app/xero.project.toml"],
        ["script"],
        ["app"],
    ],
)
def test_a_source_is_never_overwritten(arguments):
    sources = dict.fromkeys(["a.xe", "unrelated.xe", "script", "app/main.xe"], HELLO) | {"app/xero.project.toml": ""}
    write_files(".", sources)
    os.symlink("unrelated.xe", "link")
    os.makedirs("app/build/debug/ir")
    os.symlink("../../../main.xe", "app/build/debug/ir/app.ll")
    outcome = xero("build", *arguments)
    assert outcome.returncode == 2
    assert "source file" in outcome.stderr
    assert {name: Path(name).read_text() for name in sources} == sources


@pytest.mark.parametrize(("output", "cause"), [("src", "it is a folder"), ("none/a", "there is no folder `none`")])
def test_an_output_that_cannot_be_written(output, cause):
    write_files(".", {"src/a.xe": HELLO})
    outcome = xero("build", "src/a.xe", "-o", output)
    assert outcome.returncode == 1
    assert cause in outcome.stderr


def test_a_file_where_the_output_folder_should_be():
    write_files(".", {"xero.project.toml": "", "main.xe": HELLO, "build": ""})
    outcome = xero("build")
    assert outcome.returncode == 1
    assert re.fullmatch(r"error: cannot write .*build/debug.*: not a directory\n", outcome.stderr)


def test_without_a_linker_building_says_what_to_install_and_running_works(tmp_path):
    write_files(".", {"a.xe": HELLO})
    without_zig = "import sys, xero_core.cli; sys.modules['ziglang'] = None; sys.exit(xero_core.cli.main())"
    command = [sys.executable, "-c", without_zig, "build", "a.xe"]
    outcome = run_command(command, env={"PATH": str(tmp_path)})
    assert outcome.returncode == 1
    assert "apt install gcc" in outcome.stderr and "xcode" not in outcome.stderr
    assert f'{sys.executable} -m pip install "ziglang' in outcome.stderr
    for_windows = run_command([*command, "--target", "x86_64-windows"])
    assert for_windows.returncode == 1
    assert "ziglang" in for_windows.stderr and "gcc" not in for_windows.stderr
    assert xero("run", "a.xe", env={"PATH": str(tmp_path)}).stdout == GREETING


@pytest.mark.needs("gdb")
def test_gdb_stops_on_a_line_of_the_source():
    write_files(".", {"src/a.xe": HELLO})
    xero("build", "-O0", "-g", "src/a.xe")
    session = run_command(["gdb", "-nx", "-batch", "-ex", "break a.xe:2", "-ex", "run", "../a"], cwd="src")
    assert 'println("hi", __sqrt(2.0));' in session.stdout
