import pytest

from tests.support.fixtures import Fixture
from xero_core.sema.check import check_unit
from xero_core.sema.reports import module_diagnostics
from xero_core.source import Source
from xero_lsp.ide.shared.edit.edits import Edit, Movement, apply_edits, trial


def test_insertions_keep_their_order_before_a_replacement():
    edits = [Edit(4, 5, ""), Edit(1, 3, "X"), Edit(1, 1, "z"), Edit(1, 1, "y")]
    assert apply_edits(Source("a", "abcde"), edits).text == "azyXd"
    assert [Movement(edits).of(offset) for offset in (0, 1, 3, 5)] == [0, 3, 4, 5]


def test_a_trial_reaches_other_modules_and_is_undone(tmp_path):
    fixture = Fixture("println(other::f());\n#- other.xe\nfn g() {}\nfn «f»() -> i32 { return 1; }", tmp_path)
    [(source, start, end)] = fixture.marked
    main, other = fixture.module, fixture.workspace.module(source.file)
    untouched = check_unit(other.units[0])
    with pytest.raises(KeyError), trial({other: [Edit(start, end, "h")]}):
        assert [found.code for found in module_diagnostics(main)] == ["undefined-name"]
        raise KeyError
    assert other.source is source and check_unit(other.units[0]) is untouched
    assert not module_diagnostics(main) and not any(fixture.workspace.check(fixture.path).values())
