import pytest

from tests.syntax.trees import diagnostics, outline, parsed
from xero_core.syntax.lexer import comments, lex, with_holes_opened
from xero_core.syntax.look_alikes import ASCII_OF
from xero_core.syntax.tokens import PUNCTUATION


def found(text):
    return [(diagnostic.code, diagnostic.span.text) for diagnostic in diagnostics(parsed(text))]


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("a%%=b%%c%d", "name %%= name %% name % name"),
        ("a[=b[=c=]=]=d", "name [= name [= name =] =] = name"),
        ("1..2 1..=2 3.@plus 1.5.", "integer .. integer integer ..= integer integer . name float ."),
        ("a<<=b>>c&=d^e|=~f:=g", "name <<= name >> name &= name ^ name |= ~ name := name"),
        ("a[=b&=]", "name [= name & =]"),
        ("0x1e-3 1e-3 1_0.5E3 0b1..2 1.e5", "integer - integer float float integer .. integer integer . name"),
        ('f"{\'"\'} # {a:\'>3}" elf"{"', "format name string"),
        ("iffy if_ if @if 数量 größe2", "name name if name name name"),
        ("\ufeffa\u3000b\u2028c\x85d", "name name name name"),
        ("a # b\rc ## d\n e ## f ### g ## h", "name name name name"),
        ('\'#\' "## \\"" ', "char string"),
    ],
)
def test_kinds(text, kinds):
    assert lex(text).kinds == [*kinds.split(), "end"]


def test_offsets_are_into_the_whole_text():
    tokens = lex("a 😀# c\n bc ;", 6, 11)
    assert (tokens.texts, tokens.starts, tokens.ends) == (["bc", ""], [8, 11], [10, 11])


def test_the_tokens_of_holes_can_be_had():
    text = 'g(f"a {b.c:>3} {d}", f"{e'
    tokens = with_holes_opened(lex(text))
    assert tokens.texts == ["g", "(", 'f"a {', "b", ".", "c", ":>3} {", "d", '}"', ",", 'f"{', "e", ""]
    assert tokens.texts == [text[start:end] for start, end in zip(tokens.starts, tokens.ends, strict=True)]


def test_comments():
    text = 'a # one\r\n"# no" ## two\n## ### three'
    assert [text[start:end] for start, end in comments(text)] == ["# one", "## two\n##", "### three"]


@pytest.mark.parametrize(
    ("text", "code", "marked"),
    [
        ("f($5);", "invalid-character", "$"),
        ("f(😀😀);", "invalid-character", "😀😀"),
        ("f(x²);", "invalid-character", "²"),
        ("a $ b;", "invalid-character", "$"),
        *[(f"f({number});", "syntax", number) for number in ["0x", "0b12", "1_", "1__0", "1e", "2.5f", "3rd"]],
        *[(f'"{escape}";', "invalid-escape", escape) for escape in [r"\u", r"\u{}", r"\u{D800}", r"\u{110000}"]],
        ('f"{a} }";', "invalid-format", "}"),
        ('f"{ }";', "invalid-format", "{ }"),
        ('f"{a {b}";', "invalid-format", "{a "),
        ('f"{a:.}";', "invalid-format", "."),
        ('f"{a:{width}}";', "invalid-format", "{a:"),
        ('f"{m["k"]}";', "invalid-format", '{m["k"]}'),
        ('f"{m[\\"k\\"]}";', "invalid-format", '{m[\\"k\\"]}'),
        ('f"{a # b}";', "invalid-format", "{a # b}"),
        ('f"{a$}";', "invalid-character", "$"),
        ('f"\\{";', "invalid-escape", "\\{"),
        ('g(f"{a});', "unclosed-string", 'f"{a});'),
        ("a;\x1c", "invalid-character", "\x1c"),
        ("a;\ufeff", "invalid-character", "\ufeff"),
        ("a\ud800;", "invalid-character", "\ud800"),
        ('"a\udc00";', "invalid-character", "\udc00"),
        ("f(１);", "invalid-character", "１"),
        ("f(“a b”);", "invalid-character", "“"),
        ("a ＝＝ b;", "invalid-character", "＝＝"),
        ('f("a);\r\ng();', "unclosed-string", '"a);'),
        ('f("a"b");', "unclosed-string", '");'),
        ('f("a\\', "unclosed-string", '"a\\'),
        ('f("a\\qb");', "invalid-escape", "\\q"),
        ("f('');", "invalid-char-literal", "''"),
        ("f('ab');", "invalid-char-literal", "'ab'"),
        ("f('a);", "invalid-char-literal", "'a);"),
        ("f(-9223372036854775809);", "literal-out-of-range", "-9223372036854775809"),
        ("a; ### b", "unclosed-comment", "##"),
    ],
    ids=ascii,
)
def test_one_error_with_its_range(text, code, marked):
    assert found(text) == [(code, marked)]
    (diagnostic,) = diagnostics(parsed(text))
    assert diagnostic.help
    assert diagnostic.message.isprintable()


def test_thousands_of_digits():
    assert found("9" * 9000 + ";") == [("literal-out-of-range", "9" * 9000)]
    assert parsed('f"{a:' + "9" * 9000 + '}";').items[0].node.expression.parts[0].specifier.width == 10**18
    assert outline("0" * 9000 + "7;") == "7"


def test_each_look_alike_names_and_acts_as_its_ascii_token():
    for character, meant in ASCII_OF.items():
        tokens = lex(character)
        assert f"`{meant}`" in tokens.problems[0].message
        assert tokens.kinds[0] == (meant if meant in PUNCTUATION else "invalid")
    assert outline("fn f（a： b） -》 c ｛ d：：e； ｝") == outline("fn f(a: b) -> c { d::e; }")
