"""The trees of valid text, and the limits."""

import pytest

from tests.syntax.trees import errors, outline, parsed
from xero_core.syntax.walk import field_names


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
        ("a | b ^ c & d << e + f < g;", "Binary(< Binary(| a Binary(^ b Binary(& c Binary(<< d Binary(+ e f))))) g)"),
        ("~a & &b;", "Binary(& Prefix(~ a) Prefix(& b))"),
        ("[0xFF, -0b101, 1_000, 1e3, 2.5e-3];", "ArrayLiteral(255 -5 1000 1000.0 0.0025)"),
        ("a := 1; const b = 2;", "VariableDeclaration(a 1) VariableDeclaration(b 2)"),
        ("r: a&= b; r &= b;", "VariableDeclaration(r a& b) Assignment(&= r b)"),
        ("1 + if (a) b else c..d;", "Binary(+ 1 IfExpression(ValueBranch(a b) Range(c d)))"),
        ("a =\nif (b) c\nelse d;", "Assignment(= a IfExpression(ValueBranch(b c) d))"),
        (
            "a | b is 1 | 2..=3 && c;",
            "Binary(&& Is(Binary(| a b) AlternativesPattern(ValuePattern(1) RangePattern(2 3))) c)",
        ),
        ("a is b(c, d::e);", "Is(a PayloadPattern(b BindingPattern(c) ValuePattern(Path(d e))))"),
        ("a is p[=t=] { x = _: u };", "Is(a StructPattern(p t FieldPattern(x TypePattern(u))))"),
        ("s[=t=]::f[=u=](a, b = c);", "Call(Specialised(s t f u) a NamedArgument(b c))"),
        ("a::m!(b).c[=t=]();", "Call(Member(MacroCall(Path(a m) b) c t))"),
        ("f: (fn(a) -> b)&;", "VariableDeclaration(f FunctionTypeExpression&(a b))"),
        ("f: fn() -> b&;", "VariableDeclaration(f FunctionTypeExpression(b&))"),
        ('f"{a::b::>4}";', "FormatString(FormatHole(Path(a b) FormatSpecifier()))"),
        ("use a as b use c as;", "Use(a b) Use(c) as"),
        ("type is is; type is = a;", "Is(type ValuePattern(is)) AliasDeclaration(is a)"),
        ("macro(trait, static); extern = type;", "Call(macro trait static) Assignment(= extern type)"),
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


def test_a_format_string_is_decoded():
    text, hole = parsed(r"""f"{{\u{41}\0}}{'}':\t^012.3x}";""").items[0].node.expression.parts
    assert (text.value, hole.value.value) == ("{A\0}", "}")
    assert [getattr(hole.specifier, name) for name in field_names(hole.specifier)] == ["\t", "^", True, 12, 3, "x"]


def test_an_item_holds_the_comments_before_it_and_has_relative_offsets():
    tree = parsed("a; # one\n# two\nb;\n")
    assert [item.text for item in tree.items] == ["a;", " # one\n# two\nb;", "\n"]
    assert (tree.starts[1], tree.items[1].node.start) == (2, 13)


@pytest.mark.parametrize(
    "text", ['native fn f() = "";', 'struct s { static native fn f() = ""; }', 'trait t { native fn f() = ""; }']
)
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


@pytest.mark.parametrize("opener", ["(", "{", "a[="])
def test_runaway_nesting_is_refused_at_the_first_bracket_too_many(opener):
    (error,) = errors(parsed("x: " + opener * 200_000))
    assert (error.code, error.span.end) == ("limit-exceeded", len("x: " + opener * 257))


@pytest.mark.parametrize("text", ['x := "{}";', "# {}"])
def test_brackets_in_strings_and_comments_do_not_nest(text):
    assert codes(text.format("(" * 200_000)) == []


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
        ("", "~", "a;"),
        ("a = ", "if (a) b else ", "c;"),
        ("a = ", "\nif (a)", " b" + " else c" * 10_000 + ";"),
        ("a is 1", " | 1", ";"),
        ("a", " is b", ";"),
        ("a: ", "fn() -> ", "b;"),
        ('f"', "{a + 1} ", '";'),
    ],
    ids=lambda part: part[:16],
)
def test_long_chains(before, repeated, after):
    assert codes(before + repeated * 10_000 + after) == []
