import os
import stat
import subprocess
from pathlib import Path

import pytest

from tests.support.access_lists import FOR_NEW_FILES, OWN, access_list, let_read
from tests.support.commands import TIMEOUT_SECONDS, XERO, write_files, xero

MESSY = "f( 1,2 ) ;"
TIDY = "f(1, 2);\n"
BROKEN = "f( 1,2 ;"

not_as_superuser = pytest.mark.skipif(os.name != "nt" and os.geteuid() == 0, reason="the superuser may write anywhere")


def texts():
    return {path.as_posix(): path.read_text() for path in Path().rglob("*") if path.is_file()}


def run_on_bytes(*arguments, **options):
    return subprocess.run([*XERO, "fmt", *arguments], capture_output=True, timeout=TIMEOUT_SECONDS, **options)


@pytest.mark.parametrize("arguments", [[], ["."], ["xero.project.toml"], ["a.xe", "my 文件", "a.xe"]])
def test_formats_every_visible_source_silently(arguments):
    untouched = {".hidden/c.xe": MESSY, ".d.xe": MESSY, "notes.txt": MESSY, "xero.project.toml": ""}
    write_files(".", {"a.xe": MESSY, "my 文件/b.xe": MESSY, **untouched})
    outcome = xero("fmt", *arguments)
    assert (outcome.returncode, outcome.stdout, outcome.stderr) == (0, "", "")
    assert texts() == {"a.xe": TIDY, "my 文件/b.xe": TIDY, **untouched}


def test_check_lists_files_and_changes_none():
    write_files(".", {"a.xe": MESSY, "b.xe": TIDY})
    outcome = xero("fmt", ".", "a.xe", "--check")
    assert (outcome.returncode, outcome.stdout) == (1, "a.xe\n")
    assert texts() == {"a.xe": MESSY, "b.xe": TIDY}
    assert xero("fmt", "--check", "b.xe").returncode == 0


@pytest.mark.posix
def test_goes_on_past_files_that_it_must_leave_alone():
    write_files(".", {"broken.xe": BROKEN, "latin.xe": b"f( ); # \xe9", "z.xe": MESSY})
    os.mkfifo("pipe.xe")
    outcome = xero("fmt", "missing.xe", ".")
    assert outcome.returncode == 1
    for message in ("cannot read missing.xe", "broken.xe:1:", "[invalid-encoding]", "pipe.xe: it is not a regular"):
        assert message in outcome.stderr
    assert Path("broken.xe").read_text() == BROKEN
    assert Path("latin.xe").read_bytes() == b"f( ); # \xe9"
    assert Path("z.xe").read_text() == TIDY


@pytest.mark.parametrize(
    ("given", "status", "expected"),
    [
        (MESSY.encode(), 0, TIDY.encode()),
        (b"\xef\xbb\xbff( );\r\ng( );", 0, b"\xef\xbb\xbff();\r\ng();\r\n"),
        (b"", 0, b""),
        (BROKEN.encode(), 1, BROKEN.encode()),
        (b"f( ); # \xe9", 1, b"f( ); # \xe9"),
    ],
)
def test_standard_input_is_treated_as_a_file_is(given, status, expected):
    piped = run_on_bytes("-", input=given)
    assert (piped.returncode, piped.stdout, bool(piped.stderr)) == (status, expected, bool(status))
    write_files(".", {"a.xe": given})
    assert (xero("fmt", "a.xe").returncode, Path("a.xe").read_bytes()) == (status, expected)


def test_check_of_standard_input():
    outcomes = [xero("fmt", "--check", "-", stdin=text) for text in (MESSY, TIDY)]
    assert [(outcome.returncode, outcome.stdout) for outcome in outcomes] == [(1, "<stdin>\n"), (0, "")]


@pytest.mark.posix
def test_writes_through_a_link_and_keeps_the_mode():
    write_files(".", {"real/a.xe": MESSY})
    os.chmod("real/a.xe", 0o751)
    os.symlink("real/a.xe", "link.xe")
    assert xero("fmt", "link.xe").returncode == 0
    assert Path("link.xe").is_symlink()
    assert texts() == {"link.xe": TIDY, "real/a.xe": TIDY}
    assert stat.S_IMODE(os.stat("real/a.xe").st_mode) == 0o751


def test_a_file_keeps_its_access_list_and_takes_none_from_its_folder():
    write_files(".", {"listed.xe": MESSY, "plain.xe": MESSY})
    let_read(".", 1001, FOR_NEW_FILES)
    let_read("listed.xe", 1002)
    assert xero("fmt").returncode == 0
    assert texts() == {"listed.xe": TIDY, "plain.xe": TIDY}
    assert os.getxattr("listed.xe", OWN) == access_list(1002)
    assert OWN not in os.listxattr("plain.xe")


def test_a_formatted_file_is_not_touched():
    write_files(".", {"a.xe": TIDY})
    os.utime("a.xe", (1, 1))
    assert xero("fmt").returncode == 0
    assert os.stat("a.xe").st_mtime == 1


@pytest.mark.posix
def test_a_write_that_fails_halfway_loses_nothing():
    import resource

    write_files(".", {"a.xe": MESSY * 100})
    outcome = run_on_bytes("a.xe", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
    assert (outcome.returncode, outcome.stderr) == (1, b"error: cannot write `a.xe`: file too large\n")
    assert texts() == {"a.xe": MESSY * 100}


@pytest.mark.posix
@not_as_superuser
@pytest.mark.parametrize("read_only", ["folder", "folder/a.xe"])
def test_what_is_read_only_is_left_alone(read_only):
    write_files(".", {"folder/a.xe": MESSY})
    os.chmod(read_only, 0o555)
    outcome = xero("fmt")
    assert (outcome.returncode, outcome.stderr) == (1, "error: cannot write `folder/a.xe`: permission denied\n")
    assert texts() == {"folder/a.xe": MESSY}


@pytest.mark.parametrize(
    ("data", "message"),
    [(MESSY.encode("utf-16"), b"save it as UTF-8"), (b" " * (17 << 20), b"limit-exceeded")],
    ids=["utf-16", "too large"],
)
def test_standard_input_that_cannot_be_read_is_passed_on_whole(data, message):
    outcome = run_on_bytes("-", input=data)
    assert (outcome.returncode, outcome.stdout == data) == (1, True)
    assert message in outcome.stderr
