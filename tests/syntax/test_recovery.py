"""One mistake gives one diagnostic, keeps its nodes, and harms nothing after it."""

import pytest

from tests.syntax.corpus import FRAGMENTS
from tests.syntax.trees import assert_well_formed, errors, outline, parsed
from xero_core.source import Source
from xero_core.syntax import nodes
from xero_core.workspace import Workspace

UNFINISHED_LINES = [
    *["f(", "f(a", "f(a, ", "f(a, b.", "f(g(1), [2, ", "a[", "(a + ", "a.b(c).d(", "word"],
    *["x: array[=", "x: i32", "x: i32 = 1", "const x", "const x: i32", "p = point { x = 1, ", "p = point {"],
    *["if", "if (", "if (a.", "if (a > b", "while (a", "for (", "for (i in", "for (i in 0..", "match (a", "match (a)"],
    *["fn", "fn h", "fn h(", "fn h(a: ", "fn h(a: i32, ", "fn h(a: i32) ->", "fn h() -> i32", 'f("a'],
    *[
        "x := 1",
        "const x = 1",
        "x := if",
        "x := if (",
        "x := if (a",
        "x := if (a) b",
        "x := if (a) b elif",
        "m!",
        "m!(a, ",
    ],
    *[
        "s[=",
        "s[=t",
        "s[=t=]",
        "a.f[=",
        "f(a = 1",
        "f(a = 1, ",
        "x: fn",
        "x: fn(",
        "x: fn(a",
        "x: (a",
        "x: (a, ",
        "x := (a, b",
        "x := a[b..",
        "x := match",
        "x := match (a",
        "x := match (a, b)",
        "for (a, ",
        "for ((a, b",
        "if (a is (b, ",
        "fn h[=",
        "fn h[=T: ",
    ],
    *["if (a is", "if (a is b(", "if (a is b(c", "if (a is 1 |", "if (a is 1..=", "if (a is b:", "fn h(a: i32 = "],
    *[
        'f(f"{',
        'f(f"{a.',
        'f(f"{a:',
        "type t",
        "type t = u",
        "trait t",
        "macro m",
        "macro m(a",
        "macro m(a)",
        "extern fn f(",
        "extern fn f(a: b, ...",
    ],
]
DANGLING_LINES = [
    "a.",
    "a::",
    "x: ",
    "x: i32 = ",
    "a = b +",
    "return",
    "break",
    "(a, b) :=",
    "x := fn () =>",
    "x := [a:",
    "return a.",
    "x := ",
    "x := if (a)",
    "x := if (a) b else",
    "a is",
    "s[=t=]::",
    "f(a = ",
    "x: fn() ->",
    "type t =",
    "macro m() =>",
]
"""These join some statements to make valid code."""
DECLARATIONS = ["fn g() {}", "extern fn g();", "type t = u;", "trait t {\n}", "macro g() { a; }", "macro g() => a;"]


def the_error(text):
    tree = parsed(text)
    assert_well_formed(tree)
    (error,) = errors(tree)
    return error


def node_at(text, offset, kind):
    tree = parsed(text)
    item, start = [pair for pair in zip(tree.items, tree.starts, strict=True) if pair[1] < offset][-1]
    pending = [item.node]
    while not isinstance(node := pending.pop(), kind):
        pending += [child for child in node.children() if child.start <= offset - start <= child.end]
    return node


@pytest.mark.parametrize("line", UNFINISHED_LINES + DANGLING_LINES)
def test_an_unfinished_line_leaves_the_next_alone(line):
    statements = [
        "y: i32 = 1;",
        "y := 1;",
        "if (b) { c; }",
        "return 1;",
        *["next(1);", "y = 2;"] * (line in UNFINISHED_LINES),
    ]
    for statement in statements:
        text = f"fn f() {{\n    {line}\n    {statement}\n}}\nfn g() {{}}\n"
        assert parsed(text).source.line_of(the_error(text).span.start) == 1, text
        assert outline(text).endswith(f" {outline(statement)})) {outline('fn g() {}')}"), text


@pytest.mark.parametrize("line", UNFINISHED_LINES + DANGLING_LINES)
def test_an_unfinished_line_before_a_brace_a_declaration_or_the_end(line):
    for declaration in DECLARATIONS:
        for text in f"fn f() {{\n    {line}\n}}\n{declaration}", f"{line}\n{declaration}":
            the_error(text)
            assert outline(text).endswith(outline(declaration)), text
    the_error(line)


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("f(a, b.", "Call~(f a Member(b ?))"),
        ("f(a b);", "Call~(f ErrorExpression(a) b)"),
        ("f(a,, b);", "Call~(f a ErrorExpression() b)"),
        ("f(a; b);", "Call~(f ErrorExpression(a))"),
        ("if (x.) { a; }", "If(Branch(Member(x ?) Block(a)))"),
        ("if (a > b { c = 1; }", "If(Branch(ErrorExpression(Binary(> a b)) Block(Assignment(= c 1))))"),
        ("if a { b; } else { c; }", "If(Branch(ErrorExpression(a) Block(b)) Block(c))"),
        ("for (int i = 0; i < 3; i++) { a; }", "For(i ErrorExpression() Block(a))"),
        ("f(p { x: 1, y: 2 });", "Call(f StructLiteral(p FieldValue(x 1) FieldValue(y 2)))"),
        ("match (c) { e:: => {} }", "Match(c Arm(ValuePattern(Path(e ?)) Block()))"),
        ("match (c) {\n    e::\n}", "Match(c Arm(ValuePattern(ErrorExpression(Path(e ?))) Block~()))"),
        ("match (c) {\n    -\n}", "Match(c Arm(ValuePattern(ErrorExpression()) Block~()))"),
        ("match (c) { 1 => a }", "Match(c Arm(ValuePattern(1) ErrorStatement(ErrorExpression(a))))"),
        ("match (c) { 1 => {}, 2 => {}, }", "Match~(c Arm(ValuePattern(1) Block()) Arm(ValuePattern(2) Block()))"),
        ("let x = 1;", "VariableDeclaration(x ?~ 1)"),
        ("x: = 1;", "VariableDeclaration(x ? 1)"),
        ("x: i32 := 1;", "VariableDeclaration(x i32 1)"),
        ("const x := 1;", "VariableDeclaration(x ?~ 1)"),
        ('f"{p.}";', "FormatString(FormatHole(Member(p ?)))"),
        ('f"{p.";', "FormatString(FormatHole(ErrorExpression(Member(p ?))))"),
        ('f"{g(a}{b}";', "FormatString(FormatHole(Call~(g ErrorExpression(a))) FormatHole(b))"),
        ("f(a: 1, b: 2);", "Call(f NamedArgument(a 1) NamedArgument(b 2))"),
        ("f(a = 1, b);", "Call~(f NamedArgument(a 1) b)"),
        ("x: fn(a: b);", "VariableDeclaration(x FunctionTypeExpression(b))"),
        ("x: a<b<c>> = y;", "VariableDeclaration(x a~ y)"),
        ("fn f<T>() {}", "FunctionDeclaration(FunctionHeader~(f TypeParameter(T)) Block())"),
        ("enum e { a(b: c); }", "TypeDeclaration(e VariantDeclaration(a c))"),
        ("trait t { fn f() { a; } }", "TypeDeclaration(t FunctionDeclaration(FunctionHeader~(f)))"),
        ("interface t { fn f(); }", "TypeDeclaration(t FunctionDeclaration(FunctionHeader(f)))"),
        ("static fn f() {}", "FunctionDeclaration(FunctionHeader~(f) Block())"),
        ("macro m!(a: b) => a;", "MacroDeclaration~(m a a)"),
        ("macro m() => { a; }", "MacroDeclaration(m Block(a))"),
        ("match (c) { 1..5 => {} }", "Match(c Arm(ValuePattern(ErrorExpression(1)) Block()))"),
        ("use a as\nx := 1;", "Use(a ?) VariableDeclaration(x 1)"),
        ("{ macro m() {} a; }", "Block(ErrorStatement() a)"),
        ("x i32 = 1;", "VariableDeclaration(x i32~ 1)"),
        ("x: array<i32> = y;", "VariableDeclaration(x array~ y)"),
        ("retur x;", "ErrorStatement(ErrorExpression(x))"),
        ("// a note\na;", "ErrorStatement() a"),
        ("func f(a: b) { c; }", "FunctionDeclaration(FunctionHeader~(f Parameter(a b)) Block(c))"),
        ("main() { a; }", "FunctionDeclaration(FunctionHeader~(main) Block(a))"),
        ("fn f(i32 a, b) {}", "FunctionDeclaration(FunctionHeader~(f Parameter(a ?~) Parameter(b ?~)) Block())"),
        ("fn f a: b) -> c {}", "FunctionDeclaration(FunctionHeader~(f Parameter(a b) c) Block())"),
        ("enum e { a, b }", "TypeDeclaration(e VariantDeclaration(a) VariantDeclaration(b))"),
        ("class s { x: i32; }", "TypeDeclaration(s FieldDeclaration(x i32))"),
        ("struct s {\n    x\n    y: i32;\n}", "TypeDeclaration~(s FieldDeclaration(y i32))"),
        ("use a::\nx: i32;", "Use(Path(a ?)) VariableDeclaration(x i32)"),
        ("{ struct s { x y z } a; }", "Block(ErrorStatement() a)"),
        ("{ use a::b; c; }", "Block(ErrorStatement() c)"),
    ],
)
def test_what_is_kept(text, tree):
    the_error(text)
    assert outline(text) == tree


BRACES = """\
struct s {
    fn f() {
        a;
    }
    fn g() {
        if (b) {
            c;
        } else {
            d;
        }
        match (e) {
            1 => {
                f;
            }
        }
    }
}
fn h() {
    while (g) {
        h;
    }
    i;
}
j;
"""


@pytest.mark.parametrize("offset", [offset for offset, character in enumerate(BRACES) if character in "{}"])
def test_a_missing_brace_leaves_the_shape(offset):
    text = BRACES[:offset] + BRACES[offset + 1 :]
    the_error(text)
    assert outline(text).replace("~", "") == outline(BRACES)


@pytest.mark.parametrize("offset", [offset + 1 for offset, character in enumerate(BRACES) if character in ";}"])
def test_a_spare_brace_leaves_the_shape(offset):
    text = f"{BRACES[:offset]} }}{BRACES[offset:]}"
    the_error(text)
    assert outline(text).replace(" ErrorStatement()", "") == outline(BRACES)


@pytest.mark.parametrize("declaration", DECLARATIONS)
def test_a_declaration_ends_an_unclosed_item(declaration):
    text = f"fn f() {{\na;\n{declaration}"
    the_error(text)
    assert outline(text).endswith(f"Block~(a)) {outline(declaration)}")


@pytest.mark.parametrize(
    ("owner", "line", "member"),
    [
        *[("enum", line, "b(c);") for line in ["a", "a(", "a(b", "a(b, ", "a(b)"]],
        *[("trait", line, "fn g();") for line in ["f", "fn", "fn f", "fn f(", "fn f()", "fn f() ->", "fn f() -> a"]],
        *[("struct", line, "static fn g() {}") for line in ["a:", "a: fn(", "static fn", "static fn f(", "fn f() ->"]],
    ],
)
def test_an_unfinished_member_leaves_the_next_alone(owner, line, member):
    text = f"{owner} t {{\n    {line}\n    {member}\n}}"
    the_error(text)
    assert outline(text).endswith(outline(f"{owner} t {{ {member} }}").removeprefix("TypeDeclaration(t"))


@pytest.mark.parametrize("line", ["e::a(", "e::a(x", "e::a(x, ", "e::a(x)", "1 |", "1..=", "x:", "x: t", "o[=t=]::"])
def test_an_unfinished_pattern_leaves_the_next_arm_alone(line):
    text = f"match (s) {{\n    {line}\n    else => {{ a; }}\n}}"
    the_error(text)
    assert outline(text).endswith(" Arm(WildcardPattern() Block(a)))")


@pytest.mark.parametrize("declaration", ["use a::b;", "use a as b;", "struct b {}", "type b = a;", "extern fn b();"])
def test_a_misplaced_declaration_keeps_its_name(declaration):
    assert parsed(f"{{ {declaration} }}").items[0].node.statements[0].declared == "b"


def test_only_the_unclosed_item_is_cut():
    closed = "struct s {\nfn f() {\n}\n}\n"
    text = closed + "fn g() {\na;\nfn h() {}"
    the_error(text)
    assert outline(text) == outline(closed + "fn g() { a; } fn h() {}").replace("Block(a)", "Block~(a)")


@pytest.mark.parametrize(
    "opening",
    [
        "",
        "fn f() {",
        "struct s {",
        "enum e {",
        "match (a) {",
        "match (a) { p {",
        "f(",
        "trait t {",
        "macro m(",
        "a is",
        "a := if (b)",
        "a: fn(",
        'f"{',
    ],
)
def test_any_token_anywhere_gives_a_tree(opening):
    for token in FRAGMENTS:
        for layout in "{0} {1}", "{0}\n    {1}\n}}\n", "{0} {1} {1} a; }}", "{0}\n{1}\n{1}:":
            assert_well_formed(parsed(layout.format(opening, token)))


@pytest.mark.parametrize("rest", ["", "\n", "\nnext();", "\n# note\nfn g() {}"])
def test_an_unclosed_list_holds_the_cursor_after_it(rest):
    assert node_at("f(a,  " + rest, 6, nodes.Call).end >= 6


@pytest.mark.parametrize(
    ("text", "span", "message"),
    [
        ("a = 1\n\nb();", (5, 5), "expected `;`, found `b`"),
        ("f(1 + );", (6, 7), "expected an expression, found `)`"),
        ('f(1 "a");', (4, 7), "expected `,` or `)`, found a string"),
        ("x.\ny: i32;", (2, 2), "expected a field or method name, found the end of the line"),
        ("fn f() {\n    a;\n", (15, 15), "expected `}`, found the end of the file"),
        ("fn if() {}", (3, 5), "expected a function name, found `if`"),
    ],
)
def test_messages(text, span, message):
    error = the_error(text)
    assert (error.span[1:], error.message) == (span, message)


def test_separate_mistakes_are_each_reported():
    assert len(errors(parsed("fn f() {\n    a = ; b = ;\n    c(\n    d: i32 = $;\n}"))) == 4


@pytest.mark.parametrize(
    "line", ["retur count;", "let other = 1;", "coun", "text.le", "println(count, text.", "whle (count) { break; }"]
)
def test_the_checker_adds_nothing_to_a_syntax_error(line):
    workspace = Workspace()
    workspace.open(Source("buffer", f"fn f(count: i32, text: string) -> i32 {{\n    {line}\n}}\n"))
    assert [diagnostic.code for diagnostic in workspace.check("buffer")["buffer"]] == ["syntax"]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("x := a ? b : c;", "if (a > b) a else b"),
        ("x := {1, 2};", "an array is written"),
        ("x := { if (a) 1 else 2 };", "put it in parentheses"),
        ("x := (1,);", "two parts or more"),
        ("x: (a,) = 1;", "two parts or more"),
        ("x := a is (p);", "two parts or more"),
        ("(a&, b) := e;", "a: i32& = pair.0;"),
        ("x := 1..;", "only a slice"),
        ('x := match (a) { 0 => "a", 1 => "b", };', "an arm ends with `;`"),
        ("match (a) { 0 if n > 0 => {} _ => {} }", "write parentheses"),
        ("match (a) { x& => {} }", "inside a pattern"),
        ("match (a) { else if (b) => {} }", "_ if (...)"),
        ("x := fn (a: b) -> c => 1;", "type of its expression"),
        ("x := fn (a: b) => c { return 1; };", "-> i32"),
        ('x := ["a": 1, "b"];', "a map is written"),
    ],
)
def test_a_form_from_another_language_gets_one_error_that_teaches(text, advice):
    assert advice in the_error(text).help


@pytest.mark.parametrize("statement", ["match (a) { 1 => {} }", "loop { a(); }", "if (a) { b(); } else {}"])
def test_a_braced_statement_is_not_the_value_of_an_unfinished_line(statement):
    text = f"fn f() {{\n    x :=\n    {statement}\n    y := 1;\n}}"
    assert the_error(text).span.start == text.index(":=") + 2
    assert outline(statement) in outline(text)
