"""First drafts in the manner of other languages, mended by the preferred fixes alone."""

import re
from functools import cache
from pathlib import Path
from random import Random

import pytest

from tests.support.actions import module_of, outcomes
from tests.support.commands import write_files, xero
from tests.syntax.corpus import mutated
from xero_core.diagnostics.record import Replacement, facts_of
from xero_core.sema.reports import module_diagnostics
from xero_lsp.ide.actions import Kind

CASES = re.findall(
    r"(?ms)(.*?)^=> (\d+) (.*?)\n", (Path(__file__).parent / "drafts.txt").read_text("utf-8").split("\n\n", 1)[1]
)


def program(draft):
    declarations, _, body = draft.rpartition("--\n")
    return f"{declarations}fn main() {{\n{''.join('    ' + line for line in body.splitlines(True))}}}\n"


def errors_of(module):
    return [one for one in module_diagnostics(module) if one.is_error]


@cache
def mended(text, most):
    """The text after the preferred fixes. At no step are there more errors than mistakes."""
    for left in range(most, 0, -1):
        module = module_of(text)
        errors = errors_of(module)
        assert 0 < len(errors) <= left, (text, [(one.span.text, one.message) for one in errors])
        error = errors[0]
        [advised] = facts_of(error.facts, Replacement) or pytest.fail(f"no advice for {error.message}:\n{text}")
        found = outcomes(module, error.span.start, error.span.end, [Kind.FIX])
        action, text = next((pair for pair in found if pair[0].diagnostic == error), None) or pytest.fail(text)
        if advised.imports:
            assert f"`use {'::'.join(advised.imports)}" in action.title
            assert f"`use {'::'.join(advised.imports)}" in error.help
        else:
            assert action.title == advised.title
    return text


@pytest.mark.parametrize(("draft", "fixes", "_printed"), CASES, ids=[case[0].strip()[:40] for case in CASES])
@pytest.mark.parametrize("in_main", [True, False])
def test_each_mistake_is_one_error_whose_fix_leaves_clean_code(draft, fixes, _printed, in_main):
    text = mended(program(draft) if in_main else draft.replace("--\n", ""), int(fixes))
    assert [one.message for one in module_diagnostics(module_of(text))] == [], text


def test_the_mended_drafts_run_as_meant(tmp_path):
    files = {f"d{index}.xe": mended(program(draft), int(fixes)) for index, (draft, fixes, _) in enumerate(CASES)}
    files["main.xe"] = "".join(f'd{index}::main(); println("--");\n' for index in range(len(CASES)))
    write_files(tmp_path, files)
    printed = xero("run", "-O0", "main.xe", cwd=tmp_path).stdout.split("\n--\n")
    assert [one.replace("\n", "|") for one in printed[:-1]] == [case[2] for case in CASES]


@pytest.mark.parametrize(
    "draft",
    [
        "/*\n * 注释\n */\nprintln(2);\n",
        "if true:\n\tprintln(1);\n",
        "a: loop {\n\tloop {\n\t\tbreak a;\n\t}\n}\n",
    ],
)
def test_a_fix_keeps_the_line_ends_and_the_byte_order_mark(draft):
    assert mended("\ufeff" + draft.replace("\n", "\r\n"), 1) == "\ufeff" + mended(draft, 1).replace("\n", "\r\n")


@pytest.mark.parametrize(
    ("draft", "advice"),
    [
        ("n := -7 // 2; println(n);", "rounds towards zero"),
        ("i := 0; a := [1]; println(a[i++]);", "as a statement of its own"),
        ("for (int i = 0; i < 9; i++) { i += 2; }", "use `while`"),
        ("a := [1]; for (int i = 0; i < a.len(); i++) { a.pop_back(); }", "use `while`"),
        ("switch (1) { case 1: println(1); case 2: println(2); }", "write a `match`"),
        ("def add(a, b):\n    return a + b\n--\nprintln(add(1, 2));", "the types of the parameters"),
        ("v := Vec::new();", "without an initializer"),
        ("o := option::some(1);\nif (!(o is option::some(n))) return;\nprintln(n);", "the `is` on line 3 binds `n`"),
        ("o := option::some(1); println(o is option::some(n) || n > 1);", "not under `!` or `||`"),
        ('println(min("a", 1));', ""),
        ('m := ["a": 1]; printf("%d", m["a"]);', "a format string"),
        ('m := ["a": 1]; println!("{}", m["a"]);', "a format string"),
        ("a := [2, 1]; a.clone().sort();", ""),
        ("println(lines);", ""),
    ],
)
@pytest.mark.parametrize("in_main", [True, False])
def test_there_is_no_fix_where_none_means_the_same(draft, advice, in_main):
    text = program(draft + "\n") if in_main else "\n" + draft.replace("--\n", "").replace("return;", 'panic("");')
    [error] = errors_of(module_of(text))
    assert advice in error.help if advice else not error.help
    assert not facts_of(error.facts, Replacement)


def test_a_half_typed_draft_gives_advice_that_can_be_applied():
    random = Random(1)
    for draft, _, _ in CASES * 3:
        text = mutated(random, program(draft))
        for error in errors_of(module_of(text)):
            for advised in facts_of(error.facts, Replacement):
                offsets = [offset for one in sorted(advised.changes, key=lambda one: one[:2]) for offset in one[:2]]
                assert [0, *offsets, len(text)] == sorted([0, *offsets, len(text)]), text
