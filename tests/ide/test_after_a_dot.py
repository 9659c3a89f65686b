"""Editor features on the library's functions after a dot."""

import pytest

from tests.support.actions import check, offered
from tests.support.fixtures import Fixture
from xero_core.bulk_work import bulk_work
from xero_core.workspace.files import LIBRARY_PATH
from xero_lsp.ide.completion import completions_at
from xero_lsp.ide.definition import definitions_at
from xero_lsp.ide.hover import hover_at
from xero_lsp.ide.inlay_hints import inlay_hints, parameter_name_hints
from xero_lsp.ide.references import highlights_at, references_at
from xero_lsp.ide.signature_help import signature_help_at

HEAD = 'text := "a"; numbers := [1]; names := [text];\n'


@pytest.fixture
def ask(tmp_path):
    def answer(feature, text):
        fixture = Fixture(HEAD + text, tmp_path)
        across_files = [fixture.workspace] if feature in (definitions_at, highlights_at) else []
        with bulk_work():
            return feature(*across_files, fixture.module, fixture.offset)

    return answer


@pytest.mark.parametrize(
    ("text", "present", "absent"),
    [
        ("text.$0", "len trim split to_bytes", "join from_bytes sort is_digit _reserve"),
        ("println(text[0..1].$0", "to_string trim", "clear join"),
        ("text[0].$0", "is_alnum", "trim"),
        ("numbers.$0", "push_back sort map", "filled join trim"),
        ("text.words().$0", "join first", "trim"),
        ("queue: xero::collections::heap[=i32=]; queue.$0", "push pop", "_items _lift"),
        ("numbers[0..1].$0", "to_array", "sum"),
        ("fn f[=T=](items: array[=T=]) { items.$0 }", "len min", "filled"),
        ("fn f[=T=](x: T) { x.$0 }\nf(text);", "trim", "sort"),
    ],
)
def test_completion_lists_the_functions_beside_the_methods(text, present, absent, ask):
    labels = {item.label for item in ask(completions_at, text).items}
    assert labels >= set(present.split()) and labels.isdisjoint(absent.split())


def test_an_item_leaves_out_the_first_parameter(ask):
    items = {item.label: item for item in ask(completions_at, "numbers.$0").items}
    assert (items["reverse"].template, items["swap"].template, items["swap"].use) == ("reverse()", "swap($0)", None)
    assert items["contains"].declarations == ["fn contains[=i32=](x: i32) -> bool"]
    assert "Exchanges" in items["swap"].documentation


def test_completion_in_the_arguments_goes_by_the_later_parameters(ask):
    labels = [item.label for item in ask(completions_at, "dash := '-'; text.pad_end(3, $0").items]
    assert labels[0] == "dash" and "fill" in labels and not {"s", "width"}.intersection(labels)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("text.pad_end($0", "fn pad_end(«width: i64», fill: char = ' ') -> string"),
        ("text.pad_end(1, $0);", "fn pad_end(width: i64, «fill: char = ' '») -> string"),
        ("text.pad_end(fill = '0'$0, width = 1);", "fn pad_end(width: i64, «fill: char = ' '») -> string"),
        ('text.split(","$0);', "fn split(«separator: string») -> array[=string=]"),
        ("text.trim($0);", "fn trim() -> string"),
        ("numbers.swap(0, 1$0);", "fn swap[=i32=](i: i64, «j: i64»)"),
    ],
)
def test_signature_help_leaves_out_the_first_parameter(text, expected, ask):
    found = ask(signature_help_at, text)
    label, parameters, active, _ = found.overloads[found.best]
    for start, end in parameters[active : active + 1]:
        label = f"{label[:start]}«{label[start:end]}»{label[end:]}"
    assert label == expected


def test_overloads_that_look_the_same_after_a_dot_are_shown_once(ask):
    assert len(ask(signature_help_at, "names.join($0").overloads) == 1


def test_hints_name_the_written_arguments(ask):
    def hints(module, _):
        return inlay_hints(module, 0, len(module.source.text), [parameter_name_hints])

    assert [hint.label for hint in ask(hints, "\"a\".pad_end(3, '-'); numbers.swap(0, 1);$0")] == [
        *("width:", "fill:", "i:", "j:")
    ]


def test_hover_and_definition_show_the_chosen_overload(ask):
    assert "separator: string" in repr(ask(hover_at, 'text.sp$0lit(",");'))
    assert "array[=i32=]" in repr(ask(hover_at, "numb$0ers.sort();"))
    (found,) = ask(definitions_at, "numbers.rev$0erse();")
    assert (found.source.file, found.text) == (LIBRARY_PATH / "seq.xe", "reverse")


def test_references_are_found_in_both_spellings(tmp_path):
    fixture = Fixture(HEAD + "numbers.«$0sum»(); xero::seq::«sum»(&numbers); [1.5].«sum»();", tmp_path)
    found = references_at(fixture.workspace, fixture.module, fixture.offset, with_declaration=False)
    assert [span for span in found if span.source is fixture.module.source] == fixture.marked


def test_changing_an_array_after_a_dot_is_a_write(ask):
    found = ask(highlights_at, "$0numbers.sort(); numbers.first();")
    assert [one.access.name for one in found] == ["WRITE", "WRITE", "READ"]


@pytest.mark.parametrize(
    ("title", "before", "after"),
    [
        ("Change", "text.$0trmi();", "text.trim();"),
        ("Change", "text.$0strip();", "text.trim();"),
        ("Change", 'text.$0contains("a");', 'text.has("a");'),
        ("Change", "numbers.$0append(1);", "numbers.push_back(1);"),
        ("Convert", "text.repeat($01.5);", "text.repeat(i64(1.5));"),
        ("Extract into a v", "«text.words()».first();", "value: array[=string=] = text.words();\nvalue.first();"),
        ("Extract into a v", "rows := [numbers]; «rows[0]».sort(); println(rows);", None),
        ("Inline", "$0parts := text.words(); println(parts.first());", "println(text.words().first());"),
        ("Inline", "$0copy := numbers; copy.sort(); println(numbers);", None),
    ],
)
def test_actions(title, before, after, tmp_path):
    check(tmp_path, title, HEAD + before, after and HEAD + after)


def test_an_extracted_function_still_changes_the_array(tmp_path):
    (text,) = offered("fn f(a: array[=i32=]) { «a.reverse();» println(a); }", tmp_path, "Extract").values()
    assert "(a: array[=i32=]&)" in text
