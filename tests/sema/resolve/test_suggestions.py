"""An unknown name is answered with a declared one that is spelt alike."""

import pytest

from tests.support.analyses import check
from xero_core.source import Source
from xero_core.workspace import Workspace

DECLARATIONS = "use xero::math; const limit = math::pi; fn total() {} enum color { green; } macro twice(x) => x + x;"


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("totl();", "total"),
        ("println(limt);", "limit"),
        ("_c: colour;", "color"),
        ("println(colour::green);", "color"),
        ("println(color::gren);", "green"),
        ("twise!(1);", "twice"),
        ("math::sqr(2.0);", "sqrt"),
        ("maths::sqrt(2.0);", "math"),
        ("use xero::str::trimm;", "trim"),
        ("_t: totl;", None),
        ("println(nope);", None),
        ("println(flase);", "false"),
        ("fn f[=Item=](_v: Iten) {}", "Item"),
        ("totals := 1; println(totals, total_s);", "totals"),
        ("struct point {} _p: piont;", "point"),
    ],
)
def test_a_name_in_reach_is_suggested(text, meant):
    assert [one.help for one in check(DECLARATIONS + text)[1]] == [f"did you mean `{meant}`?" if meant else ""]


def test_only_the_first_of_many_unknown_members_get_a_suggestion():
    found = check("struct point { count: i32; } p: point;" + "println(p.coumt);" * 100)[1]
    assert [one.help for one in found] == ["did you mean `count`?"] * 20 + [""] * 80


def test_an_error_in_a_specialisation_has_its_suggestion():
    (found,) = check("struct point { count: i32; } fn f[=T=](p: T) { println(p.coumt); } f(point { count = 1 });")[1]
    assert found.help == "did you mean `count`?"


def test_a_suggestion_follows_edits_elsewhere():
    workspace = Workspace()
    for declaration, advice in [("", ""), ("fn total() {}", "did you mean `total`?"), ("", "")]:
        workspace.open(Source("untitled:main", f"fn main() {{ totl(); }}\n{declaration}"))
        assert [one.help for one in workspace.check("untitled:main")["untitled:main"]] == [advice]


def test_a_compound_assignment_is_told_to_convert_its_result():
    (mismatch,) = check("n := 3; wide: i64 = 1; n += wide;")[1]
    assert mismatch.help == "convert the result, as in `a = i32(a + b)`"


def test_a_broken_arm_brings_no_advice_about_missing_ones():
    found = check(DECLARATIONS + "match (1) { 1 => println(1), _ => {} }")[1]
    assert [one.code for one in found] == ["syntax"]


def test_a_long_list_of_overloads_is_shortened():
    (found,) = check("".join(f"struct s{n} {{}} fn f(_a: s{n}) {{}}" for n in range(50)) + "f(1);")[1]
    assert found.help.endswith("`fn f(_a: s11)` and 38 more") and len(found.related) == 12
