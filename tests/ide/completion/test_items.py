"""The order of the items, and what choosing one writes."""

import re

import pytest

from tests.support.fixtures import Fixture
from xero_core.source import Source
from xero_core.syntax.parser import parse
from xero_lsp.ide.completion import MOST_ITEMS, completions_at
from xero_lsp.ide.completion.keywords import STATEMENT_SNIPPETS


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("paint($0", ["shade", "color::red", "color::green"]),
        ("paint(shade, $0)", ["limit"]),
        ("matrix := 1; mat$0", ["match", "matrix"]),
        ("mat := 1; mat$0", ["mat", "match"]),
        ("matrix := 1; println(mat$0", ["matrix"]),
        ("paint(p.$0", ["tint"]),
        ("mix(1, $0", ["shade"]),
        ("if (shade == $0) {}", ["shade", "color::red"]),
        ("if ($0", ["false", "true"]),
        ("s: string = $0", ["text"]),
        ("f: f64 = p.$0", ["norm", "x", "y"]),
        ("f: f64 = -($0", ["limit"]),
        ("n: i32 = items.$0", ["len"]),
        ("items = [$0", ["limit"]),
        ("items[$0", ["limit"]),
        ("p = point { tint = $0", ["shade"]),
        ("for (i in $0", ["items", "text"]),
        ("fn pick() -> string { return $0 }", ["text"]),
        ("match (shade) { color::red => {} $0 }", ["color::green"]),
        ("match (shade) { color::red => {} color::$0 }", ["green"]),
        ("p.$0", ["x", "y", "tint"]),
        ("format: i32; for$0", ["for", "format"]),
    ],
)
def test_ranking(in_main, line, first):
    assert list(in_main(line))[: len(first)] == first


def test_a_variant_is_spelt_as_this_module_must(offers):
    shapes = "\n#- shapes.xe\nenum side { left; }\nfn turn(to: side) {}"
    assert "shapes::side::left" in offers("shapes::turn($0" + shapes)
    assert "side::left" in offers("use shapes::side;\nshapes::turn($0" + shapes)


def test_overloads_make_one_item(offers):
    item = offers("# Halves.\nfn half(n: i32) -> i32 {}\nfn half(n: f32) -> f32 {}\nh: i32 = ha$0")["half"]
    assert item.declarations == ["fn half(n: i32) -> i32", "fn half(n: f32) -> f32"]
    assert item.documentation == "Halves."


@pytest.mark.parametrize(
    ("line", "label", "written"),
    [
        ("pa$0", "paint", "paint($0)"),
        ("p.$0", "norm", "norm()"),
        ("pa$0(shade, 1);", "paint", "paint"),
        ("f: function = pa$0", "paint", "paint"),
        ("fill($0", "items", "&items"),
        ("fill(&$0", "items", "items"),
        ("println($0", "items", "items"),
        ("p = point { $0 };", "x", "x = "),
        ("p = point { x$0 = 1 };", "x", "x"),
        ("wh$0", "while", "while ($1) {\n\t$0\n}"),
        ("wh$0 (true) {}", "while", "while"),
        ("if (true) {} el$0", "else", "else"),
        ("a: arr$0", "array", "array[=$0=]"),
        ("a: array[=ma$0=];", "map", "map[=$0=]"),
        ("a: arr$0 = [1];", "array", "array[=$0=]"),
        ("a: arr$0[=i32=];", "array", "array"),
        ("a: poi$0", "point", "point"),
        ("a := opt$0", "option", "option"),
    ],
)
def test_what_is_written(in_main, line, label, written):
    item = in_main(line)[label]
    assert (item.template or item.text) == written


@pytest.mark.parametrize("declaration", ["struct pair[=T=] {}", "enum pair[=T=] { a; }", "type pair[=T=] = ptr[=T=];"])
def test_any_generic_type_brings_its_brackets(offers, declaration):
    item = offers(f"{declaration}\nfn f() -> pa$0")["pair"]
    assert (item.text, item.template) == ("pair", "pair[=$0=]")
    assert offers(f"use other::pa$0\n#- other.xe\n{declaration}")["pair"].template == ""


@pytest.mark.parametrize("name", STATEMENT_SNIPPETS)
def test_a_snippet_is_offered_only_for_a_statement_and_parses(offers, name):
    text = re.sub(r"\$\{\d:(.*?)\}|\$\d", lambda stop: stop[1] or "", offers(f"{name}$0")[name].template)
    assert [item.problems for item in parse(Source(name, text.replace("..)", "..1)"))).items if item.problems] == []
    assert name not in offers(f"enum color {{ {name}$0 }}")
    assert name not in offers(f"fn {name}$0")


def test_a_use_path_is_not_called(offers):
    assert offers("use xero::math::sq$0")["sqrt"].template == ""


@pytest.mark.parametrize(
    ("text", "label", "origin"),
    [
        ("fn main() { println(sq$0", "sqrt", "xero::math::sqrt"),
        ("v: ve$0", "vec2", "xero::math::linalg::vec2"),
        ("println(math::$0", "pi", "xero::math"),
        ("println(ar$0\n#- shapes.xe\nfn area() {}", "area", "shapes::area"),
    ],
)
def test_imports(offers, text, label, origin):
    item = offers(text)[label]
    assert item.origin == origin
    assert item.use.text.startswith(f"use {origin}")


@pytest.mark.parametrize("text", ["use xero::math::pi;\nprintln(pi$0", "fn f(pi: i32) { println(pi$0"])
def test_no_import_of_a_name_that_is_taken(offers, text):
    assert offers(text)["pi"].use is None


def test_a_long_list_is_cut_after_it_is_filtered(tmp_path):
    functions = "".join(f"fn step{number}() {{}}\n" for number in range(MOST_ITEMS * 2))
    many, few = (Fixture(functions + typed, tmp_path / typed[:-2]) for typed in ("st$0", "st299$0"))
    found = completions_at(many.module, many.offset)
    assert (len(found.items), found.is_partial) == (MOST_ITEMS, True)
    found = completions_at(few.module, few.offset)
    assert ([item.label for item in found.items], found.is_partial) == (["step299"], False)


@pytest.mark.parametrize("chain", ["n + " * 10_000, "-" * 10_000], ids=["sum", "prefixes"])
def test_long_expressions(offers, chain):
    assert next(iter(offers(f"fn f(s: string, n: i32) -> i32 {{ return {chain}$0"))) == "n"


def test_a_macro_is_not_offered_a_global_that_is_declared_below_it(offers):
    found = offers("early := 1;\nmacro show() { println($0); }\nlate := 2;")
    assert ("early" in found, "late" in found) == (True, False)


def test_an_inner_function_hides_those_of_its_name_further_out(offers):
    found = offers("fn main() { fn pick(a: i32) {} { fn pick(a: string) {} pic$0 } }")
    assert found["pick"].declarations == ["fn pick(a: string)"]


def test_a_constant_that_a_variable_hides_is_no_pattern(offers):
    text = "const limit: i32 = 3;\nfn main() { %s match (1) { li$0 } }"
    assert ("limit" in offers(text % ""), "limit" in offers(text % "limit := 2;")) == (True, False)


def test_a_loop_prefers_what_it_can_go_over(offers):
    found = offers("fn main() { letter := 'a'; table: map[=i32, i32=]; for (key in $0) {} }")
    assert next(iter(found)) == "table"
