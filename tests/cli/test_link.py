"""`--link`, `build.link` and `undefined-symbol`, when running and when building."""

import os
from pathlib import Path

import pytest

from tests.support.commands import run_command, write_files, xero

pytestmark = pytest.mark.needs("cc")

LIBRARY = """
    int widened(signed char a, short b, _Bool c) { return a + b + c; }
    signed char narrowed(int n) { return n; }
    _Bool is_odd(int n) { return n & 1; }
    float halved(float x, double *also) { return *also = x / 2; }
"""
PROGRAM = """\
extern fn widened(a: i8, b: i16, c: bool) -> i32;
extern fn narrowed(n: i32) -> i8;
extern fn is_odd(n: i32) -> bool;
extern fn halved(x: f32, also: f64&) -> f32;
extern fn never_used();
also := 0.0;
println(widened(narrowed(511), -300, true), is_odd(257), is_odd(256), halved(3.0, &also), also);
"""
PRINTED = "-300 true false 1.500000 1.500000\n"


@pytest.fixture(params=["run", "build"])
def outcome_of(request):
    def run(*arguments, env=None):
        if request.param == "run":
            return xero("run", *arguments, env=env)
        outcome = xero("build", "-o", "program", *arguments, env=env)
        return outcome if outcome.returncode else run_command([Path("program").absolute()], cwd="/")

    return run


def compile_library(path, kind="-shared"):
    write_files(".", {"small.c": LIBRARY, path: ""})
    assert run_command(["cc", "-O2", kind, "-fPIC", "small.c", "-o", path]).returncode == 0


@pytest.mark.parametrize(("name", "variable"), [("a, 中/libsmall.so", "UNUSED"), ("small", "LIBRARY_PATH")])
def test_a_library_by_its_path_or_its_name(outcome_of, name, variable):
    compile_library("a, 中/libsmall.so")
    write_files(".", {"main.xe": PROGRAM})
    outcome = outcome_of("-O2", "main.xe", "--link", name, "--link", "m", env={variable: os.path.abspath("a, 中")})
    assert (outcome.stderr, outcome.stdout) == ("", PRINTED)


def test_a_project_finds_a_library_in_its_folder(outcome_of):
    compile_library("app/libsmall.so")
    write_files("app", {"main.xe": PROGRAM, "xero.project.toml": 'build.link = ["small"]'})
    assert outcome_of("app").stdout == PRINTED


def test_a_library_that_replaces_a_function_of_c_keeps_nothing_between_tests():
    tests = 'test "a" { assert(rand() == 1); }\ntest "b" { assert(rand() == 1); }'
    own = "static int n; int rand(void) { return ++n; }"
    write_files(".", {"own.c": own, "a.xe": f"extern fn rand() -> i32;\n{tests}"})
    assert run_command(["cc", "-shared", "-fPIC", "own.c", "-o", "libown.so"]).returncode == 0
    assert xero("test", "--link", "own", "a.xe").stdout == "2 passed, 0 failed\n"


def test_only_an_executable_takes_an_object_file():
    compile_library("small.o", "-c")
    write_files(".", {"main.xe": PROGRAM})
    assert "only `xero build`" in xero("run", "--link", "small.o", "main.xe").stderr
    xero("build", "--link", "small.o", "main.xe")
    assert run_command(["./main"]).stdout == PRINTED


def test_each_missing_function_is_placed_even_if_its_call_is_optimised_away(outcome_of):
    source = "extern fn absent();\nextern fn Py_Initialize();\nprintln(1);\nif (1 > 2) { absent(); Py_Initialize(); }"
    write_files(".", {"main.xe": source})
    outcome = outcome_of("-O2", "main.xe")
    assert (outcome.returncode, outcome.stdout, outcome.stderr.count("error[undefined-symbol]")) == (1, "", 2)
    assert "main.xe:1:11" in outcome.stderr and "main.xe:2:11" in outcome.stderr


@pytest.mark.parametrize("name", ["absent", "absent/libx.so", "libabsent.so.1"])
def test_a_missing_library_is_named(outcome_of, name):
    write_files(".", {"main.xe": "println(1);"})
    outcome = outcome_of("--link", name, "main.xe")
    assert (outcome.returncode, outcome.stdout, f"the library `{name}`" in outcome.stderr) == (1, "", True)


def test_a_flag_is_no_library():
    write_files(".", {"main.xe": "println(1);", "xero.project.toml": 'build.link = ["-lz"]'})
    assert xero("run", "--link=-lz").returncode == 2
    assert "[invalid-project]" in xero("run").stderr


def test_files_of_c_are_flushed_at_the_end(outcome_of, tmp_path):
    source = f"""
        extern fn fopen(path: string, mode: string) -> ptr[=i8=];
        extern fn fputs(text: string, file: ptr[=i8=]) -> i32;
        fputs("kept", fopen("{tmp_path}/note", "w"));
    """
    write_files(".", {"main.xe": source})
    outcome_of("main.xe")
    assert Path("note").read_text() == "kept"


LEAVING = """
    #include <stdio.h>
    #include <stdlib.h>
    #include <unistd.h>
    static int pause_at_end;
    __attribute__((destructor)) static void save(void) { usleep(pause_at_end); puts("saved"); }
    void begin(void) {}
    void quit(int status) { pause_at_end = 300000; exit(status); }
"""


def compile_leaving_library():
    write_files(".", {"leaving.c": LEAVING})
    assert run_command(["cc", "-shared", "-fPIC", "leaving.c", "-o", "libleaving.so"]).returncode == 0


@pytest.mark.parametrize(("end", "status"), [("", 0), ("xero::os::exit(3);", 3)])
def test_a_librarys_exit_handlers_run(outcome_of, end, status):
    compile_leaving_library()
    write_files(".", {"main.xe": f'extern fn begin(); begin(); println("done"); {end}'})
    outcome = outcome_of("main.xe", "--link", "leaving")
    assert (outcome.returncode, outcome.stdout) == (status, "done\nsaved\n")


def test_a_library_may_exit_while_hot_code_is_being_optimised(tmp_path):
    """The library's slow handler runs after LLVM's destructors, so the optimiser has time to meet what they leave."""
    compile_leaving_library()
    source = """
        extern fn quit(status: i32);
        seen: map[=string, i32=];
        start := xero::time::now();
        while (xero::time::now() < start + 0.15) {
            for (i in 0..2000) seen[string(i)] = i;
            keys := seen.keys();
            keys.sort();
        }
        quit(7);
    """
    write_files(".", {"main.xe": source})
    outcome = xero("run", "main.xe", "--link", "leaving", env={"XDG_CACHE_HOME": str(tmp_path / "cache")})
    assert (outcome.returncode, outcome.stdout, outcome.stderr) == (7, "saved\n", "")
