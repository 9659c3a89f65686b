"""MIR as text."""

import re

import pytest

from tests.docs.pages import BLOCK, ROOT
from tests.support.commands import write_files, xero
from tests.support.fixtures import Fixture
from xero_core import mir
from xero_core.mir.text import program_text

SUM = "fn sum(rows: array[=array[=i32=]=], n: i32) -> i32 { s := 0; for (j in 0..n) s += rows[0][j]; return s; }"


def test_the_manual_shows_the_real_output(tmp_path):
    page = (ROOT / "docs" / "code-generation.md").read_text(encoding="utf-8")
    blocks = {block["language"]: block["text"] for block in BLOCK.finditer(page)}
    write_files(tmp_path, {"main.xe": blocks["xero"]})
    outcome = xero("ir", "--mir", "main.xe", cwd=tmp_path)
    assert (outcome.returncode, outcome.stdout) == (0, blocks["mir"])


def test_optimising_shows_the_fast_version_of_a_loop(tmp_path):
    write_files(tmp_path, {"main.xe": SUM})
    assert xero("ir", "--mir", "main.xe", cwd=tmp_path).stdout.count("loop {") == 1
    assert xero("ir", "--mir", "-O2", "main.xe", cwd=tmp_path).stdout.count("loop {") == 2


def test_only_one_form_can_be_asked_for():
    outcome = xero("ir", "--mir", "--asm", "main.xe")
    assert (outcome.returncode, outcome.stdout) == (2, "")
    assert "--mir" in outcome.stderr


def test_texts_stay_on_their_line_and_variables_stay_apart(tmp_path):
    source = r'fn f() { x := "a\n\"}"; { x := 2; println(x); } }'
    text = program_text(mir.lower_module(Fixture(source, tmp_path).module))
    assert r'x = alias "a\n\"}"' in text
    assert "x'2 = store 2" in text


@pytest.mark.parametrize("path", sorted((ROOT / "tests/codegen/programs").glob("*.xe")), ids=lambda path: path.stem)
def test_each_jump_has_its_label_and_each_register_its_value(path, tmp_path):
    program = mir.lower_program(Fixture(path.read_text(encoding="utf-8"), tmp_path).module, optimize=True)
    functions = program_text(program).split("\n\n")
    assert len(functions) == len(program.functions)
    for text in functions:
        assert set(re.findall(r"jump (L\d+)", text)) == set(re.findall(r"^ +(L\d+):$", text, re.MULTILINE))
        assert set(re.findall(r"%\d+", text)) == set(re.findall(r"(%\d+) = ", text))
