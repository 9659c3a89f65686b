"""First drafts in the manner of other languages, mended by the preferred fixes alone."""

import re
from functools import cache
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest

from tests.support.actions import module_of, outcomes
from tests.support.commands import write_files, xero
from tests.syntax.corpus import mutated
from xero_core.diagnostics.record import Replacement, facts_of
from xero_core.sema.advice import habit_search
from xero_core.sema.reports import module_diagnostics
from xero_core.source import Source
from xero_core.workspace import Workspace
from xero_lsp.ide.actions import Kind
from xero_lsp.ide.actions.whole_file.fix_all import with_all_fixed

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


@pytest.mark.parametrize(
    ("rest", "is_comment"),
    [("人数", False), ("人数  # per head", False), ("人数 and 人数", False), ("per head", True)],
)
def test_fix_all_makes_no_comment_of_what_may_be_a_divisor(rest, is_comment):
    text = f"人数 := 2;\n平均 := 10 // {rest}\nprintln(平均, 人数);\n"
    fixed = with_all_fixed(module_of(text), False)
    assert fixed == (text.replace(" //", "; #") if is_comment else text)


@pytest.mark.parametrize(
    "form",
    [
        "// 甲：乙，丙",
        "/* 甲：乙\n丙，丁 */",
        '"""甲：乙\n丙，丁\nthis and that\nlast\n"""',
        "'''甲：乙\n丙，丁\n'''",
        's := """\n甲：乙\nthis and that\n""";',
        "println(`甲，\n乙！`);",
        'println("甲，\n乙，丙");',
    ],
)
def test_no_fix_changes_the_words_in_another_languages_comment_or_string(form):
    text = f'println（"//"）；\n{form}\nprintln(1)；\n'
    replaced = f'println("//");\n{form}\nprintln(1);\n'
    module, offset = module_of(text), text.index("（")
    assert outcomes(module, offset, offset, [Kind.FIX])[0][1] == replaced
    assert with_all_fixed(module, False) == replaced.replace("// ", "# ").replace("/*", "##").replace("*/", "##")


@pytest.mark.parametrize("quotes", ['"""', "'''"])
@pytest.mark.parametrize(
    ("place", "is_comment"),
    [("\ufeff# a\r\n$\r\n", True), ("fn f() {\n$\n}\n", True), ("_s := $;\n", False), ("println($);\n", False)],
)
def test_a_text_in_triple_quotes_is_one_error(place, is_comment, quotes):
    inner = "甲：乙 # 丙\nthis and that\n丁，戊\n"
    text = place.replace("$", quotes + inner + quotes) + "println(1);\n"
    assert [one.span.text for one in errors_of(module_of(text))] == [quotes]
    if is_comment:
        assert mended(text, 1) == place.replace("$", f"## {inner} ##") + "println(1);\n"


def test_an_open_brace_is_not_closed_by_that_of_the_last_method():
    module = module_of("struct p { x: i32; }\nimpl p {\n    fn a() {}\n    fn b() {}\n")
    assert [(one.span.text, facts_of(one.facts, Replacement)) for one in errors_of(module)] == [("impl", [])]


def test_the_punctuation_in_comments_does_not_use_up_the_advice():
    module = module_of("".join(f"// 甲：乙，丙。\nfn f{n}() {{}}\n" for n in range(110)))
    assert [one.span.text for one in errors_of(module)] == ["//"] * 110


def test_a_fix_is_offered_above_more_foreign_forms_than_get_advice():
    module = module_of("n := 1;\nprintln（n）;\n" + "".join(f"fn f{n}() {{ var x = {n}; }}\n" for n in range(310)))
    offset = module.source.text.index("（")
    assert outcomes(module, offset, offset, [Kind.FIX])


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
        ("class P:\n    def __init__(self, x):\n        self.x = x\n--\nprintln(P(1).x);", "write `struct P { ... }`"),
        ("class P(Base):\n    x: int\n--\nprintln(1);", "write `struct P { ... }`"),
        ("n := 3; int a[n + 1]; println(a, n);", "write `a: array[=i32=]`, which grows"),
        ('raise ValueError("no")', "end the program with `panic"),
        ('throw new Error("no");', "end the program with `panic"),
        ("v := Vec::new();", "without an initializer"),
        ("o := option::some(1);\nif (!(o is option::some(n))) return;\nprintln(n);", "the `is` on line 3 binds `n`"),
        ("o := option::some(1); println(o is option::some(n) || n > 1);", "not under `!` or `||`"),
        ('println(min("a", 1));', ""),
        ('m := ["a": 1]; printf("%d", m["a"]);', "a format string"),
        ('m := ["a": 1]; println!("{}", m["a"]);', "a format string"),
        ("a := [2, 1]; a.clone().sort();", ""),
        ("println(lines);", ""),
        ("x := 1; r := &mut x; r += 1; println(x);", "`r: i32& = x`"),
        ("println(sorted([2, 1]));", "sort a copy"),
        ("i: i32; for (i = 0; i < 2; i++) { println(i); } println(i);", "use `while`"),
        ("void clear(int *a) { a[0] = 0; }\n--\nprintln(1);", "the types of the parameters"),
    ],
)
@pytest.mark.parametrize("in_main", [True, False])
def test_there_is_no_fix_where_none_means_the_same(draft, advice, in_main):
    text = program(draft + "\n") if in_main else "\n" + draft.replace("--\n", "").replace("return;", 'panic("");')
    [error] = errors_of(module_of(text))
    assert advice in error.help if advice else not error.help
    assert not facts_of(error.facts, Replacement)


@pytest.mark.parametrize(
    ("draft", "written"),
    [
        ("fn f(n: i64) -> i32 {\n    return n\n}\n", "return n;"),
        ("(a, b) = (1, 2);\n", "(a, b) := "),
        ("fn f(a: i32, b: i32) {\n    a, b = b, a\n}\n", "(a, b) = (b, a)"),
        ("def f(n: int):\n    print(n)\n", "    println(n)\n"),
        ('if true:\n    print(1, end="")\n', "    print(1, "),
        ("fn f() {\n    i: i32;\n    for (i = 0; i < 2; i++) { println(i); }\n}\n", "for (i in 0..2)"),
        ("fn f() -> array[=i32=] {\n    a: list[int] = []\n}\n", "a: array[=i32=] = []"),
        ("fn f() -> i32 {\n    if (true) {\n        return 1;\n    } else {\n        return 2\n    }\n}\n", "2;"),
        ("fn main() {\n    println(1\uff09\n}\n", "println(1)"),
        ("fn main() {\n    a := unknown(1)\n    println(a);\n}\n", "unknown(1);"),
    ],
)
def test_the_first_fix_of_a_draft_with_more_mistakes(draft, written):
    module = module_of(draft)
    span = errors_of(module)[0].span
    assert written in outcomes(module, span.start, span.end, [Kind.FIX])[0][1]


def test_a_function_that_does_not_parse_makes_no_second_entry(tmp_path):
    files = {"xero.project.toml": 'name = "p"\n', "main.xe": "mod a;\nfn main() {}\n"}
    write_files(tmp_path, files | {"a.xe": "def f(n: int):\n    if n > 0:\n        println(n);\n"})
    said = xero("check", cwd=tmp_path).stderr
    assert "write `use a;`" in said
    assert "only one module" not in said


def test_a_half_typed_draft_gives_advice_that_can_be_applied():
    random = Random(1)
    for draft, _, _ in CASES * 3:
        text = mutated(random, program(draft))
        for error in errors_of(module_of(text)):
            for advised in facts_of(error.facts, Replacement):
                offsets = [offset for one in sorted(advised.changes, key=lambda one: one[:2]) for offset in one[:2]]
                assert [0, *offsets, len(text)] == sorted([0, *offsets, len(text)]), text


def test_a_comment_may_span_many_declarations_with_mistakes_of_their_own():
    inner = "".join(f"fn f{n}() {{ let x = {n}; }}\n" for n in range(5))
    text = f"/*\n{inner}{'println(1);' * 9}\n*/\n"
    assert mended(text, 1) == text.replace("/*", "##").replace("*/", "##")


def test_advice_after_an_edit_is_that_of_the_same_text_opened_anew():
    random, workspace = Random(2), Workspace()
    pieces = [draft.replace("--\n", "") if random.random() < 0.5 else program(draft) for draft, _, _ in CASES]
    kept = []
    for piece in pieces:
        kept.insert(random.randint(0, len(kept)), piece)
        if len(kept) > 4:
            kept.pop(random.randrange(len(kept)))
        text = "".join(kept).replace("\n", random.choice(["\n", "\n", "\r\n"]))
        assert _advice(workspace, text) == _advice(Workspace(), text), text


def _advice(workspace, text):
    workspace.open(Source("draft.xe", text))
    found = workspace.check("draft.xe")["draft.xe"]
    return [(one.span[1:], one.message, one.help, facts_of(one.facts, Replacement)) for one in found]


def test_a_key_searches_no_function_but_its_own():
    text, workspace = "".join(f"fn f{n}(x: i32&) {{ x++; }}\n" for n in range(20)), Workspace()
    _advice(workspace, text)
    module_diagnostics(workspace.module("draft.xe"), advise=range(30))  # As for the quick fixes at the cursor.
    with patch.object(habit_search, "Draft", wraps=habit_search.Draft) as searched:
        assert len(_advice(workspace, text.replace("fn f3(x: i32&) {", "fn f3(x: i32&) { "))) == 20
    assert [call.args[0] for call in searched.call_args_list] == ["\nfn f3(x: i32&) {  x++; }"]
