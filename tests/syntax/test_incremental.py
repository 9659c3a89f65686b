"""Parsing after an edit gives what a fresh parse gives, and reuses what the edit did not touch."""

from random import Random

import pytest

from tests.syntax.corpus import FILES, random_edit, text_of
from tests.syntax.trees import assert_same_items, assert_well_formed, errors, parsed
from xero_core.source import Source
from xero_core.syntax.parser import incremental, parse

FUNCTIONS = "".join(f"fn f{n}(a: i32) -> i32 {{\n    b: i32 = a + {n};\n    return b;\n}}\n\n" for n in range(200))


def reparsed(previous, text):
    tree = parse(Source("test.xe", text), previous)
    fresh = parsed(text)
    assert_same_items(tree, fresh)
    assert [item.problems for item in tree.items] == [item.problems for item in fresh.items], text
    assert (tree.loose_braces, tree.glances) == (fresh.loose_braces, fresh.glances), text
    old_places = {item: index for index, item in enumerate(previous.items)}
    reused = [old_places[item] for item in tree.items if item in old_places]
    assert reused == sorted(set(reused))
    return tree


def new_items(tree, previous):
    old = set(previous.items)
    return [item for item in tree.items if item not in old]


def check_random_edits(seed, count):
    random = Random(seed)
    versions = [parsed(text_of(random.choice(FILES))[:1500])]
    for _ in range(count):
        text = random.choice(versions[-3:]).source.text
        start, end, replacement = random_edit(random, text)
        versions.append(reparsed(random.choice(versions[-2:]), text[:start] + replacement + text[end:]))
        assert_well_formed(versions[-1])


@pytest.mark.parametrize("seed", range(30))
def test_random_edits(seed):
    check_random_edits(seed, 30)


@pytest.mark.parametrize(
    "replacement", ["a * 100;", "a + 100", "a.", "f(a, ", '"a;', "1; if (a) {", "1;\n    }", "p { x = 1,", "1; # c"]
)
@pytest.mark.plain_form
def test_an_edit_in_a_function_parses_that_function_alone(replacement, monkeypatch):
    before = parsed(FUNCTIONS)
    lexed = []
    lex = incremental.lex
    monkeypatch.setattr(incremental, "lex", lambda text, start, end: lexed.append(end - start) or lex(text, start, end))
    after = parse(Source("test.xe", FUNCTIONS.replace("a + 100;", replacement)), before)
    again = parse(before.source, after)
    assert [item.node.name.text for item in new_items(after, before)] == ["f100"]
    assert [item.node.name.text for item in new_items(again, after)] == ["f100"]
    assert sum(lexed) < 500


def test_items_between_two_edits_are_reused():
    before = parsed(FUNCTIONS)
    after = reparsed(before, FUNCTIONS.replace("a + 3;", "a;").replace("a + 190;", "a;"))
    assert [item.node.name.text for item in new_items(after, before)] == ["f3", "f190"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("if (a) b;\nc;\nd;\n", "if (a) b;\nelse c;\nd;\n"),
        ("use a\nb;\nc;\n", "use a\n::b;\nc;\n"),
        ("a;\nb;\nc;\nd; ## e ##\nf;\n", "a; ##\nb;\nc;\nd; ## e ##\nf;\n"),
        ("fn f() {\n" + "fn g() {}\n" * 9, "fn f() {\n" + "fn g() {}\n" * 9 + "}"),
        ("fn f() {\n    }\n    a;\n    b;\n    c;\n", "fn f() {\n    }\n    a;\n    b;\n    c;\n}\n"),
        ("a.\nb.c.d.e = 1;\nf;\n", "a.\nb.c.d.e: 1;\nf;\n"),
        ("a;\nb;", "\ufeffa;\nb;"),
        *[
            (f"a;\n{above}\n{value}\nb;\nc;\n", f"a;\n{above}\n{value};\nb;\nc;\n")
            for above in ("x :=", "macro m() =>")
            for value in ("{\n    a;\n    a\n}", "match (a) {\n    1 => 2;\n}", "if (a) {\n    1\n} else {\n    2\n}")
        ],
        ("x :=\nloop {\nb;\nc;\nd;\ne;\n};\nf;\n", "y :=\nloop {\nb;\nc;\nd;\ne;\n}\nf;\n"),
        ("while (a < { b } + c\nd.e.f\ng.h.i\nj.k.l\nm;\n", "while (a < { b } + c\nd.e.f\ng.h.i\nj.k.l\nm);\n"),
    ],
)
def test_edits_that_change_other_items(old, new):
    reparsed(reparsed(parsed(old), new), old)


def test_a_tree_parsed_as_builtins_is_not_reused_for_another_file():
    previous = parsed('native fn f() = "pure upstream";\nnative fn g() = "pure upstream";\n', builtins=True)
    assert len(errors(reparsed(previous, previous.source.text))) == 2
