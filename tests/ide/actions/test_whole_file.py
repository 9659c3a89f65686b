"""Fix all, and organizing `use` lines."""

import pytest

from tests.support.actions import module_of
from xero_core.bulk_work import bulk_work
from xero_lsp.ide.actions.whole_file import fix_all
from xero_lsp.ide.actions.whole_file.fix_all import with_all_fixed
from xero_lsp.ide.actions.whole_file.organize_uses import with_uses_organized
from xero_lsp.ide.shared.edit.differences import edits_towards
from xero_lsp.ide.shared.edit.edits import apply_edits

USES = "println(io::read_line(), math::sqrt(4.0));\n"


@bulk_work()
def check(action, before, after):
    """It gives `after`, with either line end, and then has nothing left to do."""
    for line_end in ("\n", "\r\n"):
        old, new = before.replace("\n", line_end), (after or before).replace("\n", line_end)
        module = module_of(old)
        assert action(module) == new
        assert module.source.text == old
        assert apply_edits(module.source, edits_towards(module.source, new)).text == new
        assert action(module_of(new)) == new


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("use xero::math;\nfn main() {\n  a := 1; # one\n  b := a;\n}\n", "fn main() {\n  # one\n}\n"),
        ("use xero::{fs, io, math, os};\n" + USES, "use xero::{io, math};\n" + USES),
        ("use xero::{fs, os};\nprintln(1);", "println(1);"),
        ("x := 1\nprintln（“a，b”， x）；\n", 'x := 1;\nprintln("a，b", x);\n'),
        (
            "macro m(x) => x;\nenum e { a, b }\nprintln(m(e::a));",
            "macro m(x) => x;\nenum e { a; b; }\nprintln(m!(e::a));",
        ),
        (
            "fn f() -> i32 { println(1); return 1; }\nfn main() { n := f(); }",
            "fn f() -> i32 { println(1); return 1; }\nfn main() { f(); }",
        ),
        ("fn main() { total := 1; println(totl); }", None),
        ("a := 1;\nb := a\n    a;\n", None),
        ("n: i32 = 1.5;", None),
        (
            "// Counts.\nlet n = 1;\nn++;\na: array<i32> = [n];\nprintln(a, n > 1 and not n == 3);\n",
            "# Counts.\nn := 1;\nn += 1;\na: array[=i32=] = [n];\nprintln(a, n > 1 && !(n == 3));\n",
        ),
        ("n := 7 // 2;\nprintln(n ** 2);\n", None),
        ("fn main() { return; println(1); }", None),
        ("use xero::math;\nmacro root(x) => math::sqrt(x);\nfn f[=T=](x: T) { println(math::abs(x)); }", None),
    ],
)
def test_fix_all(before, after):
    check(lambda module: with_all_fixed(module, False), before, after)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("let y = x; return y }", "y := x; return y }"),
        ("\n  y := x + true\n  return y;\n}", "\n  y := x + true;\n  return y;\n}"),
        ("\n  println（x）\n  return x;\n}", "\n  println(x);\n  return x;\n}"),
    ],
)
@bulk_work()
def test_fixes_that_bring_up_other_errors_are_applied_together(before, after, monkeypatch):
    old, new = ("".join(f"fn f{n}(x: i32) -> i32 {{ {body}\n" for n in range(12)) for body in (before, after))
    rounds, trial = [], fix_all.trial
    monkeypatch.setattr(fix_all, "trial", lambda edits: rounds.append(edits) or trial(edits))
    assert with_all_fixed(module_of(old), False) == new
    assert len(rounds) <= 2


@bulk_work()
def test_a_batch_that_fails_is_tried_once(monkeypatch):
    batches = []
    monkeypatch.setattr(fix_all, "mends", lambda module, edits, *_: batches.append((module.source.text, *edits)))
    assert with_all_fixed(module_of("use xero::io;\nuse xero::os;\nprintln(1);\n"), False) == "println(1);\n"
    assert len(set(batches)) == len(batches) == 2


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("use xero::math\nuse xero::os\n\nuse xero::io\n\n", "use xero::io\nuse xero::math\n\n"),
        ("use xero::{os, math, io};\n", "use xero::{io, math};\n"),
        ("use xero::math;\nuse xero::io;\nuse xero::math;\n", "use xero::io;\nuse xero::math;\n"),
        ("use xero::{\n  math, # roots\n  io,\n};\n", None),
        ("use xero::math; use xero::io; ", "use xero::io;\nuse xero::math;\n"),
        (
            "#!/usr/bin/env xero\nuse xero::math; # roots\n# Input.\nuse xero::io; ## a\nb ##\n",
            "#!/usr/bin/env xero\n# Input.\nuse xero::io; ## a\nb ##\nuse xero::math; # roots\n",
        ),
        ("# The module.\nuse xero::math;\nuse xero::io;\n", "# The module.\nuse xero::io;\nuse xero::math;\n"),
        (
            "# The module.\n\n# Roots.\nuse xero::math;\nuse xero::io;\n",
            "# The module.\n\nuse xero::io;\n# Roots.\nuse xero::math;\n",
        ),
        (
            "use xero::math;\nfn f() {} # f\n# Input.\nuse xero::io;\n",
            "# Input.\nuse xero::io;\nuse xero::math;\nfn f() {} # f\n",
        ),
        ("use xero::io;\nuse xero::math;\nuse xero::os; # why\n", "use xero::io;\nuse xero::math;\n# why\n"),
        ("\ufeffuse xero::math;\nuse xero::io;\n", "\ufeffuse xero::io;\nuse xero::math;\n"),
        ("use xero::os;\nuse xero::math;\nuse xero::io;\nfn f( {\n", None),
    ],
)
def test_organize_uses(before, after):
    check(with_uses_organized, before + USES, after and after + USES)
