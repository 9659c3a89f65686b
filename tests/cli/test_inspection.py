"""`xero ir`, `parse` and `explain`."""

import os

import pytest

from tests.support.commands import write_files, xero

LIBRARY = "fn never_called(x: i32) -> i32 {\n    return x * (40 + x - x + 2);\n}\n"


@pytest.mark.parametrize(
    ("flags", "present", "absent"),
    [([], "sub ", "!dbg"), (["-O2"], "42", "sub "), (["--asm"], ".text", ".loc\t"), (["--asm", "-O2"], "42", "define")],
)
def test_ir_needs_no_entry_point(flags, present, absent):
    write_files(".", {"a.xe": LIBRARY})
    outcome = xero("ir", "a.xe", *flags)
    assert outcome.returncode == 0
    assert "never_called" in outcome.stdout
    assert present in outcome.stdout
    assert absent not in outcome.stdout


@pytest.mark.parametrize(("other", "name"), [("fn main() {}\nfn in_entry() {}", "in_entry"), ("", "never_called")])
def test_ir_of_a_project(other, name):
    write_files(".", {"xero.project.toml": "", "a.xe": other, "b.xe": LIBRARY})
    assert name in xero("ir").stdout
    assert "never_called" in xero("ir", "b.xe").stdout


def test_assembly_of_a_file_whose_name_is_not_utf8():
    name = os.fsdecode(b"caf\xe9.xe")
    write_files(".", {name: LIBRARY})
    assert "never_called" in xero("ir", "--asm", name).stdout


def test_ir_of_a_wrong_file():
    write_files(".", {"a.xe": "println(nothing);"})
    outcome = xero("ir", "a.xe")
    assert (outcome.returncode, outcome.stdout) == (1, "")
    assert "[undefined-name]" in outcome.stderr


def test_both_parsers_print_one_tree_and_ignore_names():
    write_files(".", {"a.xe": "println(nothing);"})
    usual, reference = xero("parse", "a.xe"), xero("parse", "--reference", "a.xe")
    assert (usual.returncode, reference.returncode) == (0, 0)
    assert usual.stdout == reference.stdout
    assert 'Name 1:9-1:16 text="nothing"' in usual.stdout
    assert xero("parse", "a.xe", "--tokens").stdout.endswith("1:17-1:18 punctuation ;\n")


@pytest.mark.parametrize("flags", [[], ["--reference"]])
@pytest.mark.parametrize(("content", "code"), [("x: i32 = ;", "syntax"), (b"\xff\xfex\0", "invalid-encoding")])
def test_parsing_a_wrong_file(flags, content, code):
    write_files(".", {"a.xe": content})
    outcome = xero("parse", *flags, "a.xe")
    assert outcome.returncode == 1
    assert outcome.stderr.startswith(f"error[{code}]")


@pytest.mark.parametrize("code", ["undefined-name", "index-out-of-range"])
def test_explain(code):
    outcome = xero("explain", code)
    assert outcome.returncode == 0
    assert code in outcome.stdout


def test_explain_suggests_a_close_code():
    outcome = xero("explain", "undefined_name")
    assert outcome.returncode == 2
    assert "did you mean `undefined-name`?" in outcome.stderr
