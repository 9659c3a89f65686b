"""`xero::io`, `xero::os` and `xero::time`."""

import os
import subprocess

import pytest
from llvmlite import binding

from tests.support.commands import write_files
from tests.support.executables import VALGRIND
from xero_core.codegen import entry
from xero_core.codegen.runtime import Runtime
from xero_core.mir.lower import foreign, seq
from xero_core.sema.model.symbols import Function
from xero_core.target import HOSTS
from xero_core.workspace import Workspace
from xero_core.workspace.files import LIBRARY_PATH

pytestmark = pytest.mark.needs("cc")


def test_files_that_cannot_be_read_or_written(program, tmp_path):
    write_files(tmp_path, {"kept": "kept"})
    run = program("""
        use xero::io;
        println(io::read_file("absent"), io::read_file("."), io::read_file(""), io::read_file("kept\\0.txt"));
        println(io::write_file("absent/a", ""), io::write_file(".", ""), io::write_file("kept\\0.txt", ""));
        println(io::write_file("/dev/full", "a"), io::write_file("新 a", ""), io::read_file("新 a"));
    """)
    assert run().stdout.decode().splitlines() == [
        "option::none option::none option::none option::none",
        "false false false",
        "false true option::some()",
    ]
    assert (tmp_path / "kept").read_text() == "kept"


def test_standard_error_keeps_its_place_and_is_never_captured(program):
    run = program("""
        struct noisy { fn @print() { print("a"); xero::io::eprintln("é"); print("b"); } }
        print("1");
        text := string(noisy {});
        println(text);
    """)
    assert run(stderr=subprocess.STDOUT).stdout.decode() == "1é\nab\n"
    assert run().stderr.decode() == "é\n"


def test_arguments_variables_and_the_status(program):
    run = program("""
        use xero::os;
        println(os::args(), os::env("SET"), os::env("EMPTY"), os::env("UNSET"), os::env("SET=a"), os::env("SET\\0"));
        leave: fn(i32) = os::exit;
        print(xero::time::now() <= xero::time::now());
        leave(-1);
    """)
    outcome = run("", "a b", b"\xff\xc3\xa9", env={"SET": "a=中", "EMPTY": ""})
    missing = " option::none" * 3
    assert outcome.stdout.decode() == f"[, a b, \ufffdé] option::some(a=中) option::some(){missing}\ntrue"
    assert outcome.returncode == 255


def test_the_clock_counts_seconds(program):
    run = program("""
        extern fn usleep(microseconds: i32) -> i32;
        start := xero::time::now();
        usleep(20000);
        println(xero::time::now() - start);
    """)
    assert 0.02 <= float(run().stdout) < 20


@pytest.mark.needs("valgrind")
def test_nothing_leaks(program, tmp_path):
    write_files(tmp_path, {"file": "old"})
    os.link(tmp_path / "file", tmp_path / "linked")
    run = program("""
        use xero::io;
        use xero::os;
        println(io::read_line(), io::write_file("a", io::read_all()), io::read_file("a"), io::read_file("b"));
        println(io::write_file("a", "replaced"), io::write_file("linked", "overwritten"));
        println(os::args(), os::env("SET"), xero::str::parse_f64("1.5"));
    """)
    outcome = run("x", stdin=b"1\r\n2", under=VALGRIND, env=os.environ | {"SET": "y"})
    assert (outcome.returncode, outcome.stderr) == (0, b"")


def test_each_native_function_of_the_package_has_an_implementation():
    workspace = Workspace()
    symbols = [symbol for file in LIBRARY_PATH.rglob("*.xe") for symbol in workspace.module(file).names]
    names = {foreign.runtime_name(one) for one in symbols if isinstance(one, Function) and one.is_native}
    assert names > seq.BODIES.keys()
    for target in HOSTS.values():
        runtime, found = Runtime(target, lists_calls=False), {}
        symbols = [
            f"@{name}" for name in (*names - seq.BODIES.keys(), "xero.run", "xero.prepare_input", "xero.seed_hashes")
        ]
        for symbol in symbols:
            if symbol not in found and symbol not in entry.SYMBOLS:
                found[symbol] = runtime.definition(symbol)
                symbols += found[symbol].mentions
        shared = [f"{symbol} = external global i8" for symbol in entry.SYMBOLS] + ["attributes #0 = { nounwind }"]
        binding.parse_assembly("\n".join([*[one.text(True) for one in found.values()], *shared])).verify()
