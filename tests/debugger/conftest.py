import pytest

from tests.support.dap_client import Debugger


@pytest.fixture
def debugger(tmp_path, monkeypatch):
    """In an empty folder with a name as users have them."""
    (tmp_path / "我的 程序").mkdir()
    monkeypatch.chdir(tmp_path / "我的 程序")
    with Debugger() as debugger:
        yield debugger
