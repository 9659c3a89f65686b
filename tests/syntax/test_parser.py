"""The trees of valid text, and the limits."""

import pytest

from tests.syntax.trees import errors, outline, parsed


def codes(text, builtins=False):
    return [error.code for error in errors(parsed(text, builtins))]


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("a - b - c * d;", "Binary(- Binary(- a b) Binary(* c d))"),
        ("a || b && c < d;", "Binary(|| a Binary(&& b Binary(< c d)))"),
        ("0..n + 1;", "Range(0 Binary(+ n 1))"),
        ("5..-1..=0;", "Range(5 -1 0)"),
        ("-a[0].b();", "Prefix(- Call(Member(Index(a 0) b)))"),
        ("-3.@plus(2);", "Prefix(- Call(Member(3 @plus) 2))"),
        ("a -1;", "Binary(- a 1)"),
        ("if (a) if (b) c; elif (d) e; else f;", "If(Branch(a If(Branch(b c) Branch(d e) f)))"),
        ("a: b::c[=d=]& = e;", "VariableDeclaration(a TypeExpression(Path(b c) d) e)"),
        ("a.\nb(1);", "Call(Member(a b) 1)"),
        (
            "fn f() {\nfn g() {}\n}",
            "FunctionDeclaration(FunctionHeader(f) Block(FunctionDeclaration(FunctionHeader(g) Block())))",
        ),
    ],
)
def test_shape(text, tree):
    assert outline(text) == tree
    assert not codes(text)


def test_escapes_are_decoded():
    assert parsed(r'"\\n\n\t\r\'\"";').items[0].node.expression.value == "\\n\n\t\r'\""


def test_an_item_holds_the_comments_before_it_and_has_relative_offsets():
    tree = parsed("a; # one\n# two\nb;\n")
    assert [item.text for item in tree.items] == ["a;", " # one\n# two\nb;", "\n"]
    assert (tree.starts[1], tree.items[1].node.start) == (2, 13)


@pytest.mark.parametrize("text", ["native fn f();", "struct s[=T=] {}", "fn f[=T=]() {}", "fn f(a: b...) {}"])
def test_forms_that_only_builtins_may_hold(text):
    assert codes(text, builtins=True) == []
    assert codes(text) == ["syntax"]


@pytest.mark.parametrize(
    ("before", "opener", "inner", "closer", "after"),
    [("", "(", "1", ")", ";"), ("", "f(", "", ")", ";"), ("", "{\n", "", "}\n", ""), ("a: ", "b[=", "c", "=]", ";")],
)
def test_nesting_limit(before, opener, inner, closer, after):
    def nested(depth, closers):
        return f"fn f() {{ {before}{opener * depth}{inner}{closer * closers}{after} }}\nfn g() {{}}"

    assert codes(nested(255, 255)) == []
    for text in nested(256, 256), nested(5000, 5000), nested(5000, 0):
        assert codes(text) == ["limit-exceeded"]
        assert [item.node.name.text for item in parsed(text).items[:-1]] == ["f", "g"]


def test_size_limit_counts_bytes():
    assert codes("#" + "x" * (2**24 - 1)) == []
    assert codes("#" + "é" * 2**23) == ["limit-exceeded"]


@pytest.mark.parametrize(
    ("before", "repeated", "after"),
    [
        ("1", " + 1", ";"),
        ("a", ".b()", ";"),
        ("[", "1, ", "];"),
        ("if (a) {}", " elif (a) {}", ""),
        ("if (a) {}", " else if (a) {}", ""),
        ("", "if (a) ", ";"),
        ("", "!", "a;"),
    ],
)
def test_long_chains(before, repeated, after):
    assert codes(before + repeated * 10_000 + after) == []
