"""The editor on `array[=T, N=]`."""

from tests.support.actions import check
from tests.support.edited_files import save_edits
from tests.support.fixtures import Fixture
from xero_lsp.ide.completion import completions_at
from xero_lsp.ide.rename import rename


def labels(text, folder):
    fixture = Fixture(text, folder)
    return {item.label for item in completions_at(fixture.module, fixture.offset).items}


def test_only_its_own_methods_follow_a_dot(tmp_path):
    assert labels("fn f(row: array[=i32, 2=]) { row.$0 }", tmp_path) == {"len", "to_array"}


def test_a_size_is_completed_from_the_integer_constants(tmp_path):
    found = labels("const side = 2; const name = 'x'; size := 3; row: array[=i32, $0=];", tmp_path)
    assert "side" in found and not found & {"name", "size", "string"}


def test_a_constant_is_renamed_where_it_is_a_size(tmp_path):
    fixture = Fixture("const $0side = 2; struct s { row: array[=i32, side=]; } _t: array[=s, side=];", tmp_path)
    save_edits(rename(fixture.workspace, fixture.module, fixture.offset, "n"))
    assert fixture.path.read_text() == "const n = 2; struct s { row: array[=i32, n=]; } _t: array[=s, n=];"


def test_the_type_is_written_out_with_its_size(tmp_path):
    text = "fn f(row: array[=i32, 2=]) { $0_same := row; }"
    check(tmp_path, "Write", text, "fn f(row: array[=i32, 2=]) { _same: array[=i32, 2=] = row; }")
