import re
from pathlib import Path

from xero_core.diagnostics.codes import Code
from xero_core.diagnostics.record import Diagnostic, Related
from xero_core.diagnostics.rendering import display_name, render
from xero_core.source import Source, Span


def marked(text, file="a.xe"):
    """The span between « and »."""
    return Span(Source(file, text.replace("«", "").replace("»", "")), text.index("«"), text.index("»") - 1)


def diagnostic(span, message="wrong", code=Code.SYNTAX, **details):
    return Diagnostic(code, code.severity, span, message, **details)


def excerpt(text, **details):
    return render(diagnostic(marked(text), **details), colour=False).split("\n")[3:]


def test_label_help_and_related_place():
    found = diagnostic(
        marked("\n" * 11 + "    fill(«scores», 0);\n", "sort.xe"),
        "`fill` takes `items` by reference",
        Code.MISSING_REFERENCE,
        label="expected `array[=i32=]&`",
        help="write `&scores`\nor pass an element",
        related=(Related(marked("fn «fill»(items: array&) {}", "fill.xe"), "declared here"),),
    )
    assert render(found, colour=False).split("\n") == [
        "error[missing-reference]: `fill` takes `items` by reference",
        "  --> sort.xe:12:10",
        "   |",
        "12 |     fill(scores, 0);",
        "   |          ^^^^^^ expected `array[=i32=]&`",
        "   = help: write `&scores`",
        "           or pass an element",
        "note: declared here",
        "  --> fill.xe:1:4",
        "   |",
        " 1 | fn fill(items: array&) {}",
        "   |    ----",
    ]


def test_colour_adds_only_colour():
    warning = diagnostic(marked("«x»: i32;"), code=Code.UNUSED_NAME, label="here", help="remove it")
    coloured = render(warning, colour=True)
    assert coloured.startswith("\x1b[1;33mwarning[unused-name]")
    assert re.sub("\x1b\\[[0-9;]*m", "", coloured) == render(warning, colour=False)


def test_marks_line_up_under_tabs_wide_and_combining_characters():
    assert excerpt('\tf("你好e\u0301", «名字»);') == ['1 |     f("你好e\u0301", 名字);', "  |                ^^^^"]


def test_an_empty_span_gets_one_mark():
    assert excerpt("f()«»\r\ng();") == ["1 | f()", "  |    ^"]
    assert excerpt("f(\n«»") == ["2 |", "  | ^"]


def test_a_span_of_a_few_lines():
    assert excerpt("x = «[\n\n    1]»;", label="this") == [
        "1 | x = [",
        "  |     ^",
        "2 |",
        "3 |     1];",
        "  |     ^^ this",
    ]


def test_a_span_of_many_lines_shows_its_ends():
    assert excerpt("«{\n" + "x;\n" * 8 + "}\n»") == [" 1 | {", "   | ^", "...", "10 | }", "   | ^"]


def test_a_long_line_is_cut_around_the_span():
    assert excerpt("a" * 9000 + "«" + "b" * 9000 + "»" + "c" * 9000) == [
        f"1 | ...{'a' * 30}{'b' * 30}...{'b' * 30}{'c' * 30}...",
        f"  | {' ' * 33}{'^' * 63}",
    ]


def test_control_characters_are_escaped_everywhere():
    raw = "\x1b[2J\x07\x9b\u202e\ud800"
    span = marked(f"{raw}«x»", file=f"{raw}\n.xe")
    text = render(diagnostic(span, raw, label=raw, help=raw, related=(Related(span, raw),)), colour=False)
    assert all(line.isprintable() for line in text.split("\n"))
    assert excerpt("\x1b«x»") == ["1 | \\x1bx", "  |     ^"]


def test_display_names(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    assert display_name(Path.cwd() / "sub" / "a.xe") == str(Path("sub", "a.xe"))
    assert display_name(tmp_path / "a.xe") == str(tmp_path / "a.xe")
    assert display_name("untitled:1") == "untitled:1"
