from tests.support.fixtures import Fixture
from xero_lsp.ide.semantic_tokens import semantic_tokens


def tokens_of(text, folder, with_lexical=False):
    return [
        " ".join(
            [
                unit.item.value.text[token.start : token.end],
                token.type.value,
                *(one.name.lower() for one in token.modifiers),
            ]
        )
        for unit in Fixture(text, folder).module.units
        for token in semantic_tokens(unit, with_lexical=with_lexical)
    ]


def test_names(tmp_path):
    text = """
        use xero::math::abs;
        enum side { left; }
        const most: side = side::left;
        struct box { n: i32; fn grow(by: i32) { self.n += abs(by); } }
        b: box;
    """
    assert tokens_of(text, tmp_path) == [
        "xero namespace default_library",
        "math namespace default_library",
        "abs function default_library",
        "side enum declaration",
        "left enumMember declaration readonly",
        "most variable declaration readonly",
        "side enum",
        "side enum",
        "left enumMember readonly",
        "box struct declaration",
        "n property declaration",
        "i32 type default_library",
        "grow method declaration",
        "by parameter declaration",
        "i32 type default_library",
        "self parameter modification",
        "n property modification",
        "abs function default_library",
        "by parameter",
        "b variable declaration",
        "box struct",
    ]


def test_broken_code(tmp_path):
    assert tokens_of("fn f(s: string) { unknown(s.", tmp_path)[-1] == "s parameter"


def test_lexical_tokens_are_cut_at_line_ends(tmp_path):
    assert tokens_of('## a\r\n\r\nb\rc ## if (1 > "#") {} # d', tmp_path, with_lexical=True) == [
        "## a comment",
        "b comment",
        "c ## comment",
        "if keyword",
        "1 number",
        '"#" string',
        "# d comment",
    ]


def test_names_that_stand_for_no_one_symbol(tmp_path):
    found = tokens_of("fn f(a: array) { a[0].x.grow(); }\nxero::math::abs(", tmp_path)
    assert found[4:6] == ["x property", "grow method"]
    assert found[-1] == "abs function default_library"


def test_traits_type_parameters_and_macros(tmp_path):
    text = "trait t {} type u = t; struct s[=T: t=] { static fn new() {} } macro m(a) => a; m!(1);"
    assert tokens_of(text, tmp_path) == [
        *("t interface declaration", "u type declaration", "t interface", "s struct declaration"),
        *("T typeParameter declaration", "t interface", "new method declaration static"),
        *("m macro declaration", "a parameter declaration", "a parameter", "m macro"),
    ]


def test_holes_and_words_that_may_be_names(tmp_path):
    assert tokens_of('is := 1; f"a {is is 1:>5}";', tmp_path, with_lexical=True)[2:] == [
        *('f"a { string', "is variable", "is keyword", "1 number", ':>5}" string'),
    ]
