import sys

from tests.support.commands import run_command

_START = """
import builtins, sys
from xero_lsp.libraries import load_libraries

compiled, compile_anew = [], compile
builtins.compile = counted = lambda *given, **options: compiled.append(given[1]) or compile_anew(*given, **options)
load_libraries()
assert compile is counted and "ssl" not in sys.modules
from lsprotocol.types import Position
print(Position(1, 2) < Position(1, 3), sum("lsprotocol.types." in name for name in compiled) > 0)
"""


def test_generated_methods_are_compiled_only_without_a_sound_cache(tmp_path):
    def start():
        cache = dict.fromkeys(("XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA", "HOME"), str(tmp_path))
        return run_command([sys.executable, "-c", _START], env=cache).stdout

    assert [start(), start()] == ["True True\n", "True False\n"]
    [entry] = [one for one in tmp_path.rglob("*") if one.is_file()]
    entry.write_bytes(entry.read_bytes()[:-9])
    assert start() == "True True\n"
