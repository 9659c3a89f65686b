"""`xero build --target`, and building with Zig in place of a C compiler."""

import os
import re
import struct
import tomllib
from pathlib import Path

import pytest

from tests.support.commands import run_command, write_files, xero
from xero_core.backend import llvm
from xero_core.backend.link.link_tools import ZIG_REQUIREMENT, find_linker
from xero_core.target import AARCH64_LINUX, AARCH64_MACOS, TARGETS, X86_64_WINDOWS, host_target

HELLO = 'fn main() {\n    x := 0.5;\n    println("你好", x);\n}\n'
CALLS_TWICE = "extern fn twice(n: i32) -> i32;\nprintln(twice(21));"
NO_C_COMPILER = {"PATH": ""}

each_target = pytest.mark.parametrize("target", TARGETS)
on_linux = pytest.mark.skipif(host_target().system != "linux", reason="uses Linux's libraries")


def target_of(path):
    """By the header of an executable or object file."""
    content = Path(path).read_bytes()
    if content.startswith(b"\x7fELF"):
        return {62: "x86_64-linux", 183: "aarch64-linux"}[content[18]]
    if content.startswith(b"MZ"):
        content = content[struct.unpack_from("<I", content, 0x3C)[0] + 4 :]
    return "x86_64-windows" if content[:2] == b"\x64\x86" else {b"\xcf\xfa\xed\xfe\x0c": "aarch64-macos"}[content[:5]]


def build_for(target, *arguments):
    outcome = xero("build", "--target", target, *arguments, env=NO_C_COMPILER)
    assert outcome.returncode == 0, outcome.stderr
    return outcome


def make_library(path, target):
    """An object file or a shared library, by its suffix, with the function `twice`."""
    ir = f'target triple = "{target.triple}"\ndefine i32 @twice(i32 %n) {{ %sum = add i32 %n, %n ret i32 %sum }}'
    with llvm.Compilation(ir, llvm.PORTABLE_CPU, optimize=False, target=target) as compilation:
        write_files(".", dict.fromkeys(["twice.o", path], compilation.object_code()))
    zig = find_linker(X86_64_WINDOWS)
    if path.endswith(".dll"):
        zig.run(
            Path.cwd(), "lld-link", "/dll", "/noentry", "/export:twice", "/implib:made.lib", f"/out:{path}", "twice.o"
        )
    elif path.endswith(".so"):
        zig.run(Path.cwd(), "ld.lld", "-shared", "twice.o", "-o", path)
    elif path.endswith(".dylib"):
        zig.run(
            Path.cwd(),
            "cc",
            "-target",
            target.zig_name,
            "-shared",
            f"-Wl,-install_name,@rpath/{path}",
            "-rtlib=none",
            "-fno-sanitize=undefined",
            "twice.o",
            "-o",
            path,
        )


def test_each_target_replaces_the_outputs_of_the_one_before():
    write_files("项 目", {"xero.project.toml": 'name = "app"', "main.xe": HELLO})
    for name in (*TARGETS, "x86_64-windows"):
        build_for(name, "项 目")
        executable, object_file = ("app.exe", "obj/app.obj") if "windows" in name else ("app", "obj/app.o")
        assert [target_of(f"项 目/build/debug/{file}") for file in (executable, object_file)] == [name, name]
        assert TARGETS[name].triple in Path("项 目/build/debug/ir/app.ll").read_text(encoding="utf-8")


def test_the_host_needs_no_c_compiler_even_with_chinese_and_spaces_in_every_folder():
    write_files(".", {"源 码/程 序.xe": HELLO, "临 时/file": ""})
    folders = {"TMPDIR": os.path.abspath("临 时"), "XDG_CACHE_HOME": os.path.abspath("缓 存")}
    assert xero("build", "源 码/程 序.xe", env=NO_C_COMPILER | folders).returncode == 0
    assert run_command([os.path.abspath("程 序")]).stdout == "你好 0.500000\n"
    assert os.listdir("临 时") == ["file"]
    assert host_target().system != "linux" or Path("缓 存/xero/zig").is_dir()


def test_a_cache_folder_that_cannot_be_made_does_not_stop_a_build():
    write_files(".", {"a.xe": HELLO})
    outcome = xero("build", "--target", "x86_64-windows", "a.xe", env={"XDG_CACHE_HOME": os.path.abspath("a.xe")})
    assert (outcome.returncode, target_of("a.exe")) == (0, "x86_64-windows")


def test_an_unknown_target_is_a_wrong_call():
    outcome = xero("build", "--target", "arm64-windows", "a.xe")
    assert outcome.returncode == 2
    assert "no target `arm64-windows`" in outcome.stderr and ", ".join(TARGETS) in outcome.stderr


@each_target
def test_every_misspelt_function_is_placed(target):
    names = [f"absent{number}" for number in range(25)]
    source = "".join(f"extern fn {name}();\n" for name in ("rand", *names)) + "".join(f"{name}();" for name in names)
    write_files(".", {"a.xe": f"{source} rand();"})
    outcome = xero("build", "--target", target, "a.xe", env=NO_C_COMPILER)
    assert re.findall(r"error\[undefined-symbol\].*`(\w+)`", outcome.stderr) == names
    assert (outcome.returncode, os.listdir()) == (1, ["a.xe"])


@each_target
def test_a_missing_library_is_named(target):
    write_files(".", {"a.xe": HELLO})
    outcome = xero("build", "--target", target, "--link", "m", "--link", "absent", "a.xe", env=NO_C_COMPILER)
    assert (outcome.returncode, "cannot find the library `absent`" in outcome.stderr) == (1, True)


def test_a_mac_executable_asks_for_macos_12():
    write_files(".", {"a.xe": HELLO})
    build_for("aarch64-macos", "a.xe")
    build_version, macos = 0x32, 1
    assert struct.pack("<4I", build_version, 32, macos, 12 << 16) in Path("a").read_bytes()


def test_a_mac_executable_names_the_object_file_that_has_its_debug_information():
    write_files(".", {"a.xe": HELLO})
    build_for("aarch64-macos", "-g", "a.xe")
    assert os.fsencode(os.path.abspath("a.o")) in Path("a").read_bytes()
    assert b"__debug_line" in Path("a.o").read_bytes()


@pytest.mark.needs("gdb")
@pytest.mark.parametrize(("target", "executable"), [("x86_64-windows", "a.exe"), ("x86_64-linux", "a")])
def test_gdb_reads_the_lines_and_variables(target, executable):
    write_files(".", {"a.xe": HELLO})
    build_for(target, "-O0", "-g", "a.xe")
    session = run_command(["gdb", "-nx", "-batch", "-ex", "info scope a.xe:3", executable])
    assert "Symbol x is" in session.stdout


@pytest.mark.parametrize(
    ("target", "file", "name", "recorded"),
    [
        (X86_64_WINDOWS, "two.dll", "two", b"\0two.dll\0"),
        (X86_64_WINDOWS, "库 s/two.dll", "库 s/two.dll", b"\0two.dll\0"),
        (X86_64_WINDOWS, "two.dll", "made.lib", b"\0two.dll\0"),
        (X86_64_WINDOWS, "库 s/two.obj", "库 s/two.obj", b""),
        (AARCH64_LINUX, "库 s/libtwo.so", "库 s/libtwo.so", b"\0libtwo.so\0"),
        (AARCH64_MACOS, "libtwo.dylib", "two", b"@rpath/libtwo.dylib\0"),
    ],
)
def test_a_library_is_recorded_by_its_bare_name(target, file, name, recorded):
    make_library(file, target)
    write_files(".", {"a.xe": CALLS_TWICE})
    outcome = build_for(target.name, "a.xe", "--link", name, "-o", "a.out")
    assert recorded in Path("a.out").read_bytes()
    assert ("needs a copy of" in outcome.stderr) == ("/" in file and recorded != b"")


def test_windows_has_kernel32_and_its_other_libraries_by_name():
    source = "extern fn GetTickCount() -> i32; extern fn GetSystemMetrics(n: i32) -> i32;\n"
    write_files(".", {"a.xe": f"{source}println(GetTickCount(), GetSystemMetrics(0));"})
    outcome = xero("build", "--target", "x86_64-windows", "a.xe")
    assert re.findall(r"error\[undefined-symbol\].*`(\w+)`", outcome.stderr) == ["GetSystemMetrics"]
    build_for("x86_64-windows", "a.xe", "--link", "User32")
    assert b"user32.dll\0" in Path("a.exe").read_bytes().lower()


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("two.dll", lambda dll: b"text", "it is not a DLL"),
        ("two.dll", lambda dll: dll[:600], "or is damaged"),
        ("two.dll", lambda dll: dll.replace(b"PE\0\0\x64\x86", b"PE\0\0\x4c\x01"), "another processor than x86_64"),
        ("库.dll", lambda dll: dll, "rename `库.dll`"),
    ],
)
def test_a_dll_that_would_not_load_is_refused(name, change, cause):
    make_library("two.dll", X86_64_WINDOWS)
    write_files(".", {"a.xe": CALLS_TWICE, name: change(Path("two.dll").read_bytes())})
    outcome = xero("build", "--target", "x86_64-windows", "a.xe", "--link", name)
    assert (outcome.returncode, cause in outcome.stderr) == (1, True)


@on_linux
def test_zig_links_the_hosts_libraries():
    make_library("库, s/libtwo.so", host_target())
    write_files(".", {"a.xe": f"extern fn compressBound(n: i64) -> i64;\n{CALLS_TWICE} println(compressBound(0));"})
    libraries = ["--link", "库, s/libtwo.so", "--link", "z", "--link", "m"]
    assert xero("build", "a.xe", *libraries, env=NO_C_COMPILER).returncode == 0
    assert run_command([os.path.abspath("a")], cwd="/").stdout == "42\n13\n"


def test_the_advice_names_what_the_extra_installs():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert project["optional-dependencies"]["link"] == [ZIG_REQUIREMENT]


@each_target
@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_the_c_library_has_all_that_llvm_makes_of_the_maths(target, level):
    """Zig's support library is left out, and the optimiser turns some calls into others, such as `ldexpf`."""
    names = ("abs", "trunc", "floor", "ceil", "round", "sqrt", "exp", "ln", "log2", "log10", "sin", "cos", "tan")
    calls = "".join(f"__{name}(x), " for name in names) + "__min(x, y), __max(x, y), x % y"
    powers = "__pow(x, y), __pow(two, y), __pow(ten, x), __pow(x, two), __pow(x, two / 4)"
    blocks = [
        f"{{ x: {type} = rand(); y: {type} = rand(); two: {type} = 2; ten: {type} = 10; println({calls}, {powers}); }}"
        for type in ("f32", "f64")
    ]
    write_files(".", {"a.xe": f"extern fn rand() -> i32;\nfn main() {{ {''.join(blocks)} }}"})
    build_for(target, level, "a.xe", "-o", "a.out")
    assert target_of("a.out") == target
