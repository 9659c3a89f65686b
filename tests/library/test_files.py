"""`xero::fs` says which path failed and why, and loses nothing."""

import os
import resource
import subprocess

import pytest

from tests.support.commands import TIMEOUT_SECONDS, write_files
from tests.support.executables import VALGRIND, build, ir_of
from tests.support.file_tool import FILE_TOOL
from xero_core.backend import llvm
from xero_core.target import HOSTS

pytestmark = pytest.mark.needs("cc")

MOST_BYTES = 1000


@pytest.fixture(scope="module", params=[False, True], ids=["O0", "O2"])
def executable(request, tmp_path_factory):
    return build(FILE_TOOL, tmp_path_factory.mktemp("built"), request.param)


@pytest.fixture
def do(executable, tmp_path):
    def run(*commands, before=None, under=()):
        outcome = subprocess.run(
            [*under, executable],
            input="\n".join(commands).encode(),
            cwd=tmp_path,
            capture_output=True,
            preexec_fn=before,
            timeout=TIMEOUT_SECONDS,
        )
        assert (outcome.returncode, outcome.stderr) == (0, b"")
        return outcome.stdout.decode().splitlines()

    return run


def test_each_failure_has_its_kind_path_and_reason(do, tmp_path):
    write_files(tmp_path, {"box/file": "x", "latin": b"one\ncaf\xe9\n"})
    expected = {
        "read|无": "not_found 无: No such file or directory",
        "read|box/file/x": "not_found box/file/x: Not a directory",
        "read|box": "other box: Is a directory",
        "read_bytes|box": "other box: Is a directory",
        "read|latin": "not_text latin: line 2 is not UTF-8",
        "write|box|x": "other box: Is a directory",
        "append|no/file|x": "not_found no/file: No such file or directory",
        "list|box/file": "other box/file: Not a directory",
        "list|": "not_found : the path is empty",
        "remove|box": "other box: Directory not empty",
        "rename|latin|no/file": "not_found latin: cannot be moved to no/file: No such file or directory",
        "rename|无|file": "not_found 无: No such file or directory",
        "create_folder|box/file": "exists box/file: File exists",
        "create_folder|box/file/a/b": "exists box/file/a/b: cannot create box/file: File exists",
    }
    assert dict(zip(expected, do(*expected), strict=True)) == expected


def test_a_path_with_a_nul_is_never_cut_short(do, tmp_path):
    write_files(tmp_path, {"a": "kept"})
    operations = ["read", "read_bytes", "write", "write_bytes", "append", "remove", "rename", "list", "create_folder"]
    assert set(do(*[f"{name}|a\0b|new" for name in operations])) == {"other ab: the path holds a NUL"}
    assert do("rename|a|b\0c", "look|a\0", "look|.\0") == ["other a: the new path holds a NUL", *["false false"] * 2]
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "kept"}


def test_a_name_that_is_not_text_is_an_error(do, tmp_path):
    try:
        (tmp_path / os.fsdecode(b"caf\xe9")).touch()
    except OSError:
        pytest.skip("this file system takes only Unicode")
    assert do("list|.") == ["not_text .: a name in this folder is not Unicode"]


def test_a_large_folder_is_listed_in_order(do, tmp_path):
    names = [f"{first}{number}" for first in (".", "a", "Z", "ｚ", "😀") for number in range(400)]
    write_files(tmp_path, dict.fromkeys(names, ""))
    assert do("list|./") == [f"[{', '.join(sorted(names))}]"]


def test_folders_are_made_through_dots_and_doubled_slashes(do, tmp_path):
    paths = ["a//b/", "c/d/../e", "f\\g/h", f"{tmp_path}/i/j", ".", "/"]
    assert set(do(*[f"create_folder|{path}" for path in paths])) == {"()"}
    made = {str(path.relative_to(tmp_path)) for path in tmp_path.rglob("*")}
    assert made == {"a", "a/b", "c", "c/d", "c/e", "f\\g", "f\\g/h", "i", "i/j"}


def test_links_are_followed_but_removed_themselves(do, tmp_path):
    write_files(tmp_path, {"box/file": "x"})
    for name, target in {"to_box": "box", "to_file": "box/file", "broken": "nowhere"}.items():
        (tmp_path / name).symlink_to(target)
    assert do("look|to_box", "look|to_file", "look|broken", "look|") == [
        "true true",
        "true false",
        *["false false"] * 2,
    ]
    assert do("remove|to_box", "remove|to_file", "remove|broken", "list|.", "list|box")[3:] == ["[box]", "[file]"]


@pytest.mark.parametrize("operation", ["write", "write_bytes", "append"])
@pytest.mark.parametrize("is_linked", [False, True])
def test_a_file_that_cannot_grow_stays_as_it_was(operation, is_linked, do, tmp_path):
    write_files(tmp_path, {"file": "old"})
    if is_linked:
        os.link(tmp_path / "file", tmp_path / "link")

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (MOST_BYTES, MOST_BYTES))

    assert do(f"{operation}|file|{'n' * 3 * MOST_BYTES}", before=limit) == ["other file: File too large"]
    assert {path.read_text() for path in tmp_path.iterdir()} == {"old"}


def test_what_is_not_allowed_is_denied(program, tmp_path):
    write_files(tmp_path, {"file": "secret"})
    (tmp_path / "file").chmod(0)
    # Permissions do not bind root, so the program gives that up.
    run = program(f"extern fn setuid(user: i32) -> i32; setuid(65534);\n{FILE_TOOL}")
    printed = run(stdin=b"read|file\nwrite|file|x\nappend|file|x").stdout
    assert printed.decode().splitlines() == ["denied file: Permission denied"] * 3


def test_only_text_loses_its_byte_order_mark(do, tmp_path):
    write_files(tmp_path, {"file": "\ufeffa".encode()})
    assert do("read|file", "read_bytes|file") == ["a", "[239, 187, 191, 97]"]


@pytest.mark.needs("valgrind")
def test_nothing_leaks(do):
    operations = ["write", "append", "write_bytes", "read", "read_bytes", "list", "create_folder", "rename", "remove"]
    commands = [f"{name}|{path}|x" for path in ("file", "no/such", ".") for name in operations]
    assert len(do(*commands, under=VALGRIND)) == len(commands)


@pytest.mark.parametrize(
    ("target", "reader"),
    [("x86_64-macos", "readdir$INODE64"), ("aarch64-macos", "readdir("), ("aarch64-windows", "FindNextFileW")],
)
def test_each_system_reads_folders_in_its_own_way(target, reader, tmp_path):
    ir = ir_of(FILE_TOOL, tmp_path, target=HOSTS[target])
    with llvm.Compilation(ir, llvm.PORTABLE_CPU, optimize=False, target=HOSTS[target]) as compilation:
        assert reader in compilation.ir()
