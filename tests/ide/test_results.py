"""The editor on `result` and `?`."""

import pytest

from tests.support.actions import check, offered
from tests.support.fixtures import Fixture
from xero_lsp.ide.completion import completions_at
from xero_lsp.ide.hover import hover_at
from xero_lsp.ide.inlay_hints import conversion_hints, inlay_hints, type_argument_hints, variable_type_hints

CONTEXT = """\
struct user { name: string; }
fn load(n: i32) -> result[=user, i32=] { println(n); return result::error(n); }
fn find(n: i32) -> option[=i32=] { return option::some(n); }
fn twice(n: i32) -> i32 { return n * 2; }
"""
IN_RESULT = CONTEXT + "fn f(n: i32) -> result[=i64, f64=] { %s return result::ok(0); }"
IN_OPTION = CONTEXT + "fn f(n: i32) -> option[=i32=] { %s return option::none; }"
IN_MAIN = CONTEXT + "fn main() { n := 1; %s }"
IN_TEST = CONTEXT + 'test "t" { n := 1; %s }'
AT_TOP = CONTEXT + "n := 1; %s"


@pytest.mark.parametrize(
    ("text", "code", "note"),
    [
        (
            IN_RESULT % "load(n)$0?;",
            "user",
            "On an error, of type `i32`, the function returns that, converted to `f64`.",
        ),
        (IN_OPTION % "find(n)$0?;", "i32", "On `option::none` the function returns that."),
        (IN_MAIN % "find(n)$0?;", "i32", "On `option::none` the program ends with an `unhandled-error` fault."),
        (IN_OPTION % "load(n)$0?;", "user", ""),
        (IN_MAIN % "o := find(n); o$0?;", "i32", "On `option::none` the program ends with an `unhandled-error` fault."),
    ],
)
def test_hover_says_what_a_failure_does(text, code, note, tmp_path):
    fixture = Fixture(text, tmp_path)
    hover = hover_at(fixture.module, fixture.offset)
    assert (hover.code, hover.note) == (code, note)


@pytest.mark.parametrize(
    ("body", "wanted", "unwanted"),
    [
        ("load(n).$0", "to_option", "name"),
        ("load(n)?.$0", "name", "is_ok"),
        ("println(load(n)?.name.l$0", "len", "name"),
        ("find(n).$0", "ok_or", "is_ok"),
        ("return result::$0", "error", "some"),
        ("return $0", "result::ok", "option::some"),
        ("x: res$0", "result", "return"),
        ("match (load(n)) { $0 }", "result::error", "option::none"),
        ("match (load(n)) { result::error(e) => {} result::ok(found) => { found.$0 } }", "name", "unwrap"),
    ],
)
def test_completion(body, wanted, unwanted, tmp_path):
    fixture = Fixture(IN_RESULT % f"{body}\n", tmp_path)
    labels = {item.label for item in completions_at(fixture.module, fixture.offset).items}
    assert wanted in labels and unwanted not in labels


def test_inlay_hints(tmp_path):
    module = Fixture(IN_RESULT % "whole := load(n); found := whole?; other := find(n).ok_or('e');", tmp_path).module
    producers = [variable_type_hints, type_argument_hints, conversion_hints]
    hints = inlay_hints(module, len(CONTEXT), len(module.source.text), producers)
    labels = [": result[=user, i32=]", ": user", ": result[=i32, char=]", "[=char=]"]
    assert [hint.label for hint in hints if hint.label not in ("i64(", ")")] == labels


@pytest.mark.parametrize("around", [IN_OPTION, IN_MAIN, IN_TEST, AT_TOP], ids=["option", "main", "test", "top"])
@pytest.mark.parametrize(
    "body",
    [
        "println(«find(n)? + 1»);",
        "println(«option::some(find(n)?)»);",
        "«o := option::some(find(n)?);» println(o);",
        "«println(find(n)?);»",
    ],
)
def test_no_function_is_extracted_around_a_question_mark(around, body, tmp_path):
    assert offered(around % body, tmp_path, "Extract into a function") == {}


def test_a_question_mark_moves_with_its_own_function(tmp_path):
    body = "«g := fn () -> option[=i32=] { return option::some(find(1)?); }; println(g());»"
    assert offered(IN_MAIN % body, tmp_path, "Extract into a function")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("println(twice(n), «find(n)?»);", "value: i32 = find(n)?; println(twice(n), value);"),
        ("println(«find(n)»?);", "value: option[=i32=] = find(n); println(value?);"),
        ("println(load(n), «find(n)?»);", None),
        ("println(find(n)?, «load(n)»);", None),
        ("println(find(n)?, «9 / n»);", None),
        ("println(9 / n, «find(n)?»);", None),
        ("println(n > 0 && «find(n)?» > 0);", None),
        ("while («find(n)?» > 0) {}", None),
    ],
)
def test_extract_variable(before, after, tmp_path):
    check(tmp_path, "Extract into a variable", IN_OPTION % before, after and IN_OPTION % after)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("$0x := find(n)?; println(x + 1);", "println(find(n)? + 1);"),
        ("$0x := if (n > 0) find(1) else find(2); println(x?);", "println((if (n > 0) find(1) else find(2))?);"),
        ("$0x := find(n)?; println(0); println(x);", None),
        ("$0x := find(n)?; if (n > 0) println(x);", None),
        ("$0x := load(n); println(find(n)?, x);", None),
        ("$0x := find(1)?; g := fn () -> option[=i32=] { return option::some(x); }; g();", None),
    ],
)
def test_inline_variable(before, after, tmp_path):
    check(tmp_path, "Inline", IN_OPTION % before, after and IN_OPTION % after)


def test_removing_a_variable_keeps_its_question_mark(tmp_path):
    check(tmp_path, "Remove unused", IN_OPTION % "$0x := find(n)?;", IN_OPTION % "find(n)?;")


def test_a_variable_named_result_can_be_filled_by_an_extracted_function(tmp_path):
    assert offered(IN_MAIN % "«result := n; other := n;» println(result, other);", tmp_path, "Extract into a function")


@pytest.mark.parametrize(
    ("around", "before", "after"),
    [
        (IN_OPTION, "twice($0find(n));", "twice(find(n)?);"),
        (IN_OPTION, "x: i64 = $0find(n);", "x: i64 = find(n)?;"),
        (IN_OPTION, "println(find(1) $0+ find(2));", "println(find(1)? + find(2)?);"),
        (IN_OPTION, "xero::math::max$0(find(1), find(2));", "xero::math::max(find(1)?, find(2)?);"),
        (IN_OPTION, "n += $0find(n);", "n += find(n)?;"),
        (IN_OPTION, "if ($0[true].first()) {}", "if ([true].first()?) {}"),
        (IN_OPTION, "for (c in $0[[1]].first()) {}", "for (c in [[1]].first()?) {}"),
        (IN_OPTION, "(a, b) := $0[(1, 2)].first();", "(a, b) := [(1, 2)].first()?;"),
        (IN_RESULT, "println(load(n).$0name);", "println(load(n)?.name);"),
        (IN_RESULT, "load(n).$0name.len();", "load(n)?.name.len();"),
        (IN_MAIN, '["a"].first().$0trim();', '["a"].first()?.trim();'),
        (IN_RESULT, "twice($0find(n));", None),
        (IN_RESULT, "twice($0load(n));", None),
    ],
)
def test_a_missing_question_mark_is_added(around, before, after, tmp_path):
    check(tmp_path, "Take the value", around % before, after and around % after)


@pytest.mark.parametrize(
    ("around", "before", "wrapped"),
    [
        (IN_OPTION, "return $0n + 1;", ["return option::some(n + 1);"]),
        (IN_RESULT, "return $0n;", ["return result::ok(n);", "return result::error(n);"]),
        (IN_RESULT, "return $00.5;", ["return result::error(0.5);"]),
        (IN_RESULT, 'return $0"no";', []),
        (IN_MAIN, "[find(n)].contains($0n);", ["[find(n)].contains(option::some(n));"]),
    ],
)
def test_a_bare_value_is_wrapped(around, before, wrapped, tmp_path):
    assert list(offered(around % before, tmp_path, "Wrap in").values()) == [around % one for one in wrapped]


@pytest.mark.parametrize(
    ("around", "call", "header"),
    [
        (IN_RESULT, "$0save(n)?;", "fn save(n: i32) -> result[=(), f64=]"),
        (IN_OPTION, "x: char = $0save()?;", "fn save() -> option[=char=]"),
        (IN_MAIN, "if ($0save()?) {}", "fn save() -> result[=bool, string=]"),
        (IN_MAIN, '$0save((n, ["a"]));', "fn save(value: (i32, array[=string=]))"),
        (IN_OPTION, "return match (n) { 0 => find(n); _ => $0save(); };", "fn save() -> option[=i32=]"),
    ],
)
def test_a_created_function_fits_the_newer_forms(around, call, header, tmp_path):
    assert header + " {" in offered(around % call, tmp_path)["Create function `save`"]
