"""The facade gives the checker's own answers."""

from pathlib import Path

import pytest

from tests.support.fixtures import Fixture
from xero_core.bulk_work import bulk_work
from xero_core.sema import semantics
from xero_core.sema.analysis.mentions import mentions_of
from xero_core.sema.model import typed, types
from xero_core.sema.model.symbols import Macro
from xero_core.sema.model.walk import descendants
from xero_core.sema.reports import module_diagnostics
from xero_core.sema.semantics import TypeRole, check_text, check_unit, position_at
from xero_core.syntax import nodes
from xero_core.workspace import Workspace

SAMPLE = sorted((Path(__file__).parent.parent / "programs").glob("*/run/*.xe"))[::4]


@pytest.fixture
def at(tmp_path):
    def position(text):
        fixture = Fixture(text, tmp_path)
        return position_at(fixture.module, fixture.offset)

    return position


def type_of(position, text, expected=None):
    checked = check_text(position, text, expected)
    assert not checked.diagnostics
    return str(checked.expression.resolved_type)


def faults(position, text):
    return [(str(one.code), one.span.text) for one in check_text(position, text).diagnostics]


def syntax_under(node):
    pending = [node] if node else []
    for one in pending:
        pending += one.children()
    return pending


def bare_names(unit):
    """By their start, the names that are looked up in a scope: not members, labels, declarations or parts of paths."""
    found = {}
    for node in syntax_under(unit.item.value.node):
        labels = [getattr(node, field) for field in node.NAMES if field != "path"]
        labels = [one for label in labels for one in (label if isinstance(label, tuple) else [label])]
        if not isinstance(node, nodes.Path | nodes.Use):
            found |= {one.start: one for one in node.children() if type(one) is nodes.Name and one not in labels}
    return found


@pytest.mark.parametrize("path", SAMPLE, ids=lambda path: path.stem)
def test_every_name_that_the_checker_resolved_is_visible(path):
    module = Workspace().module(path)
    count = 0
    with bulk_work():
        for unit in module.units:
            names = bare_names(unit)
            for mention in mentions_of(unit):
                if name := names.get(mention.start):
                    visible = position_at(module, unit.start + name.start).visible_names(name.text.__eq__)
                    assert mention.symbol in [one for _, symbols in visible for one in symbols], unit.span_of(name)
                    count += 1
    assert count


@pytest.mark.parametrize("path", SAMPLE, ids=lambda path: path.stem)
def test_the_text_of_an_expression_has_its_type_in_its_own_scope(path):
    module = Workspace().module(path)
    before = module_diagnostics(module)
    count = 0
    for unit in module.units:
        if isinstance(unit.symbol, Macro):
            continue
        checked = check_unit(unit)
        # Of the typed nodes for some syntax, this keeps the outermost that the checker did not put around it.
        written = set(syntax_under(unit.item.value.node))
        seen = set()
        for node in descendants(checked.roots):
            if not isinstance(node, typed.BaseExpression) or not isinstance(node.syntax, nodes.BaseExpression):
                continue
            if isinstance(node.syntax, nodes.OpenRange):
                continue  # It is an expression only between the brackets of an index.
            if node.syntax not in written or node.syntax in seen or is_implied(node):
                continue
            seen.add(node.syntax)
            text = unit.text_of(node.syntax)
            position = position_at(module, unit.start + node.syntax.start)
            again = check_text(position, text, node.resolved_type, is_condition=isinstance(node, typed.Logical))
            assert [one.message for one in again.diagnostics if one.is_error] == [], text
            assert again.expression.resolved_type is node.resolved_type, text
            count += 1
    assert count
    assert module_diagnostics(module) == before


def is_implied(node):
    """A conversion, a borrow or the `keys()` of a loop, which has the syntax of its operand."""
    is_wrapper = isinstance(node, typed.Conversion | typed.Borrow | typed.Call)
    return is_wrapper and any(child.syntax is node.syntax for child in node.children())


def test_a_name_hides_only_its_own_kind(at):
    position = at("""
        const size: i64 = 1;
        struct size {}
        fn size() {}
        fn main() { size := "s"; fn size(by: i32) {} $0println(size); later := 1; }
    """)
    [value], [type], [function] = position.meanings("size")
    assert (value.type, type.syntax.is_enum, function.closure is None) == (types.STRING, False, False)
    assert position.meanings("later") == []


def test_a_global_is_usable_below_its_declaration_and_a_view_only_at_the_top_level(at):
    text = "items := [1, 2];\npart := items[0..1];\n%sprintln(1);\nfn f() { %sprintln(1); }\nlater := 1;"
    for places, usable in [(("$0", ""), ["items", "part"]), (("", "$0"), ["items"])]:
        position = at(text % places)
        names = ["items", "part", "later"]
        assert [name for name in names if position.can_use(position.module.names.find(name)[0])] == usable
        assert [name for name in names if not faults(position, name)] == usable


def test_paths_and_written_types(at):
    position = at("""
        fn f[=T=](a: array[=T=]) { $0println(a); }
        #- shapes.xe
        struct circle {}
    """)
    shapes, circle = nodes.Name(0, 0, "shapes"), nodes.Name(0, 0, "circle")
    [container] = semantics.containers_at_path(position.module, (shapes,))
    assert semantics.type_at_path(position.module, nodes.Path(0, 0, (shapes, circle))).module is container.module
    assert semantics.type_at_path(position.module, circle) is None
    [signature] = position.functions
    assert position.type_written(signature.function.syntax.header.parameters[0].type) is signature.parameters[0]


def test_the_expected_type_is_the_one_that_the_checker_noted(at):
    position = at("fn f() -> f32 { return $0unknown; }")
    assert semantics.expected_type(position.unit, [position.offset]) is types.F32
    assert semantics.expected_type(position.unit, [0]) is None


@pytest.mark.parametrize("written", ["i32", "none", "stringview", "arrayview[=i32=]", "i32&", "any"])
@pytest.mark.parametrize(
    ("role", "code"),
    [
        (TypeRole.VALUE, "fn f(a: %s) {}"),
        (TypeRole.STORED, "struct s { a: %s; }"),
        (TypeRole.RESULT, "fn f() -> %s { while (true) {} }"),
        (TypeRole.BOUND, "fn f[=T: %s=](a: T) {}"),
    ],
)
def test_a_role_allows_the_types_that_the_checker_accepts(at, role, code, written):
    probe = at(f"$0fn probe(a: {written}) {{}}")
    type = probe.type_written(probe.unit.symbol.syntax.header.parameters[0].type) if written != "none" else types.NONE
    assert role.allows(type) == (not module_diagnostics(at("$0" + code % written).module))


@pytest.mark.parametrize("name", ["i8", "i32", "f32", "f64", "char", "string", "stringview", "bool", "range", "map"])
def test_conversion_targets_are_those_that_take_a_number(at, name):
    position = at("$0println(1);")
    [[symbol]] = position.meanings(name)
    assert semantics.is_conversion_target(semantics.type_named(symbol)) == (not faults(position, f"{name}(i64(1))"))


def test_only_what_can_be_compared_has_equality_among_its_methods(at):
    position = at("struct s { f: fn(); }\nstruct t {}\na := [s {}];\nb := [1];\nc: s;\nd: t;\n$0println(1);")
    for name, is_comparable in [("a", False), ("b", True), ("c", False), ("d", True)]:
        type = check_text(position, name).expression.resolved_type
        methods = semantics.callable_methods(position.module.universe.prelude, type)
        assert ("@eq" in [one.name for one in methods]) == is_comparable == (not faults(position, f"{name} == {name}"))


def test_arguments_go_to_parameters_by_place_or_name(at):
    [[function]] = at("fn f(a: i32, b: i32 = 1) {}\n$0f(1);").meanings("f")
    signature = semantics.signature_of(function)
    assert semantics.parameter_positions(signature, [None, None, None]) == [0, 1, None]
    assert semantics.parameter_positions(signature, ["b", "a", "c"]) == [1, 0, None]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 + later", [("undefined-name", "later")]),
        ("", [("syntax", "")]),
        ("count; count", [("syntax", ";")]),
        ("count) + (1", [("syntax", ")")]),
        ("[]", [("incomplete-type", "[]")]),
        ("length(count)", [("undefined-member", "length")]),
    ],
)
def test_problems_stand_in_the_text(at, text, expected):
    position = at("""
        fn length[=T=](a: T) -> i64 { return a.len(); }
        fn main() { count := 1; $0println(count); later := 2; }
    """)
    assert faults(position, text) == expected


@pytest.mark.parametrize(
    ("code", "allowed"),
    [
        ("while (true) $0println(1);", ["continue", "break"]),
        ("for (_i in 0..1) { $0println(1); }", ["continue", "break"]),
        ("loop { $0_f := fn () {}; }", ["continue", "break"]),
        ("_x := loop { $0break [1]; };", ["continue", "break []"]),
        ("while ($0true) {}", []),
        ("while (true) {}$0println(1);", []),
        ("loop { _f := fn () { $0println(1); }; }", []),
    ],
)
def test_a_jump_belongs_to_the_loop_around_the_position(at, code, allowed):
    position = at(f"fn main() {{ {code} }}")
    jumps = ["continue", "break", "break []"]
    assert [one for one in jumps if not faults(position, f"match (1) {{ 0 => {one}; _ => 1; }}")] == allowed


def test_a_related_place_is_in_the_text_or_in_the_file(at):
    position = at("struct p { x: i32; }\nfn f(a: i32) {}\n$0f(1);")
    [repeat] = check_text(position, "p { x = 1, x = 2 }").diagnostics
    assert [(one.span.source.file, one.span.start, one.span.text) for one in repeat.related] == [
        ("<expression>", 4, "x")
    ]
    [count] = check_text(position, "f()").diagnostics
    assert [(one.span.source, one.span.text) for one in count.related] == [(position.module.source, "f")]


def test_a_specialisation_gives_locals_and_type_parameters_its_types(at):
    generic = at("fn first[=T=](items: array[=T=]) -> T { $0return items[0]; }\nprintln(first([1.5]));")
    [use] = check_unit(generic.module.units[1]).findings.generic_uses
    special = position_at(generic.module, generic.offset, use.signature)
    assert (type_of(generic, "items[0]"), type_of(special, "items[0]"), type_of(special, "T(1)")) == ("T", "f64", "f64")


def test_an_inner_function_names_itself_and_its_captures_as_its_body_does(at):
    position = at("fn main() { step := 1; fn walk(n: i32) { $0walk(n + step); } walk(0); }")
    closure = position.scope.closure
    assert check_text(position, "step").expression.local in closure.captures
    assert check_text(position, "walk").expression.local is closure.own_local


def test_checking_text_leaves_no_trace(at):
    position = at("const k: i32 = 1;\nfn main() { idle := 1; fn inner() { $0println(k); } inner(); }")
    module, scope = position.module, position.scope
    [[idle]] = position.meanings("idle")

    def state():
        readers = len(position.unit.item.readers), len(module.lookups.queries["i32"].readers)
        return module_diagnostics(module), list(scope.children), dict(scope.closure.copies), idle.is_used, readers

    module_diagnostics(module)
    before = state()
    assert (
        type_of(position, "fn (a: i32) -> i32 { fn twice(b: i32) {} twice(a); return a + idle + k; }")
        == "fn(i32) -> i32"
    )
    assert state() == before


def test_a_condition_is_a_bool_and_sees_its_own_bindings(at):
    position = at("found := option::some(1);\n$0println(found);")
    text = "found is option::some(n) && n > 0"
    assert faults(position, text) == [("unused-name", "n"), ("undefined-name", "n")]
    assert not check_text(position, text, is_condition=True).diagnostics
    assert [one.code for one in check_text(position, "found", is_condition=True).diagnostics] == ["type-mismatch"]


def test_a_long_sum_is_checked(at):
    assert type_of(at("a := 1;\n$0println(a);"), " + ".join(["a"] * 5000)) == "i32"
