from tests.support.xero_tests import SPREADSHEET, line_counts, passed_records


def test_the_spreadsheet_passes_its_tests_and_they_cover_it(tmp_path):
    (tmp_path / "empty").mkdir()
    passed_records(SPREADSHEET, tmp_path / "empty", "--coverage", tmp_path / "lcov.info")
    counts = line_counts(tmp_path / "lcov.info")
    assert sorted(counts) == sorted(SPREADSHEET.glob("*.xe"))

    # No test can run `main` itself, which `test_tools.py` does.
    del counts[SPREADSHEET / "main.xe"]
    lines = [count for of_source in counts.values() for count in of_source.values()]
    assert lines.count(0) < 0.02 * len(lines)
