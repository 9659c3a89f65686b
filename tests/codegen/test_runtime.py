import os
import pty
import random
import signal
import subprocess
from decimal import Decimal

import pytest

from tests.support.executables import HOST, build, ir_of, run
from xero_core.backend import llvm
from xero_core.target import AARCH64_MACOS, X86_64_WINDOWS

pytestmark = pytest.mark.needs("cc")

FLOOD = "while (true) { println(1234567); }"
WAITS = 'println("first"); print("unfinished"); while (true) {}'


def test_floats_print_as_c_rounds_them(tmp_path):
    generator = random.Random(1)
    numbers = [generator.uniform(-1, 1) * 10 ** generator.randint(-8, 15) for _ in range(1500)]
    numbers += [n / 128 for n in range(-300, 300)]
    literals = ", ".join(f"{Decimal(number):.90f}" for number in numbers)
    printed = run(f"for (x in [{literals}]) println(x);", tmp_path).stdout.split()
    assert printed == [f"{number:.6f}" for number in numbers]


@pytest.mark.parametrize("optimize", [False, True], ids=["O0", "O2"])
def test_output_longer_than_the_buffer(optimize, tmp_path):
    source = (
        f's: string; for (_n in 0..30000) s += "a中é"; println(s, "{"x" * 70000}"); for (n in 0..30000) println(-n);'
    )
    expected = "a中é" * 30000 + " " + "x" * 70000 + "\n" + "".join(f"{-n}\n" for n in range(30000))
    assert run(source, tmp_path, optimize).stdout == expected


def test_a_string_captures_whole_and_valid_characters(tmp_path):
    source = """
        use xero::{io, str};
        struct raw { bytes: array[=u8=]; fn @print() { for (byte in self.bytes) io::write_bytes([byte]); } }
        for (blanks in 65529..65536) {
            text := str::repeat(" ", blanks) + "😀中é";
            bytes := raw { bytes = text.to_bytes() };
            assert(string([text]) == "[" + text + "]" && string(bytes) == text);
        }
        wrong := raw { bytes = [128, 237, 160, 128, 98, 228] };
        println(f"a{wrong}");
    """
    assert run(source, tmp_path).stdout == b"a\x80\xed\xa0\x80b\xe4\n".decode(errors="replace")


def test_each_line_is_flushed_on_request(tmp_path):
    environment = os.environ | {"XERO_LINE_BUFFERED": "1"}
    with subprocess.Popen([build(WAITS, tmp_path)], stdout=subprocess.PIPE, env=environment) as process:
        first = process.stdout.readline()
        process.kill()
        assert (first, process.stdout.read()) == (b"first\n", b"")


def test_each_line_is_flushed_to_a_terminal(tmp_path):
    reader, terminal = pty.openpty()
    with subprocess.Popen([build(WAITS, tmp_path)], stdout=terminal) as process, open(reader, "rb") as screen:
        first = screen.readline()
        process.kill()
    os.close(terminal)
    assert first == b"first\r\n"


def test_a_closed_pipe_ends_the_program_in_silence(tmp_path):
    with subprocess.Popen([build(FLOOD, tmp_path)], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize(
    ("source", "status", "message"),
    [
        (FLOOD, 1, "error: cannot write to standard output: No space left on device"),
        ("println(1);", 1, "error: cannot write to standard output"),
        ('println(1); panic("still reported");', 101, "runtime error[panic]: still reported"),
    ],
)
def test_a_full_disk(source, status, message, tmp_path):
    with open("/dev/full", "wb") as full:
        outcome = subprocess.run([build(source, tmp_path)], stdout=full, stderr=subprocess.PIPE, text=True)
    assert outcome.returncode == status
    assert message in outcome.stderr


def test_without_a_guard_page_each_function_checks_the_stack(tmp_path):
    source = """
        fn depth(n: i32) -> i32 { if (n == 0) { return 0; } return depth(n - 1) + 1; }
        println(depth(1000000));
        println(depth(-1));
    """
    portable = HOST._replace(runtime_files=AARCH64_MACOS.runtime_files, checks_stack=True)
    outcome = run(source, tmp_path, target=portable)
    assert (outcome.returncode, outcome.stdout) == (101, "1000000\n")
    assert "runtime error[stack-overflow]" in outcome.stderr


def test_the_run_time_for_macos_writes_the_output_before_a_bad_access_ends_it(tmp_path):
    portable = HOST._replace(runtime_files=AARCH64_MACOS.runtime_files, checks_stack=True)
    outcome = run('print("kept"); null: ptr[=i32=]; null[0] = 1;', tmp_path, target=portable)
    assert (outcome.returncode, outcome.stdout) == (-signal.SIGSEGV, "kept")


@pytest.mark.posix
def test_a_sigsegv_that_was_sent_ends_the_program(tmp_path):
    outcome = run('extern fn raise(signal: i32) -> i32; print("kept"); raise(11); print("lost");', tmp_path)
    assert (outcome.returncode, outcome.stdout) == (-signal.SIGSEGV, "kept")


def test_the_ir_for_windows_is_valid(tmp_path):
    ir = ir_of("a: array = [1.5]; a.push_front(2); println(a[1]);", tmp_path, target=X86_64_WINDOWS)
    with llvm.Compilation(ir, llvm.PORTABLE_CPU, optimize=False, target=X86_64_WINDOWS) as compilation:
        assert "@CreateThread" in compilation.ir()
        assert "@mmap" not in compilation.ir()


def test_only_the_support_that_is_used_is_written(tmp_path):
    assert "@xero.print_float" in ir_of("println(1.5);", tmp_path)
    hello = ir_of('println("hello");', tmp_path)
    assert not [name for name in ("print_float", "print_string", "grow_back", "malloc") if name in hello]
