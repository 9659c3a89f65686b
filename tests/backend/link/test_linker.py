import subprocess
from pathlib import Path

import pytest

from xero_core.backend import llvm
from xero_core.backend.errors import BackendError
from xero_core.backend.link.linker import find_linker, link, merged
from xero_core.target import TARGETS

pytestmark = pytest.mark.needs("cc")


def object_code(body, declarations=""):
    ir = f"{declarations}\ndefine i32 @main() {{\n{body}\n}}"
    with llvm.Compilation(ir, llvm.PORTABLE_CPU, optimize=False) as compilation:
        return compilation.object_code()


@pytest.mark.parametrize("name", ["-o", "@flags", "two words", "$(x);'\"", "程序"])
def test_the_output_may_have_any_name(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    link(find_linker(), object_code("ret i32 7"), Path(name))
    assert [path.name for path in tmp_path.iterdir()] == [name]
    assert subprocess.run([tmp_path / name]).returncode == 7


def test_a_failed_link_keeps_the_older_executable(tmp_path):
    output = tmp_path / "program"
    output.write_text("older")
    with pytest.raises(BackendError, match="no_such_symbol"):
        link(
            find_linker(),
            object_code("call void @no_such_symbol()\nret i32 0", "declare void @no_such_symbol()"),
            output,
        )
    assert output.read_text() == "older"


def test_a_running_executable_is_replaced(tmp_path):
    output = tmp_path / "program"
    link(find_linker(), object_code("call i32 @getchar()\nret i32 1", "declare i32 @getchar()"), output)
    with subprocess.Popen([output], stdin=subprocess.PIPE):
        link(find_linker(), object_code("ret i32 2"), output)
    assert subprocess.run([output]).returncode == 2


@pytest.mark.parametrize("target", TARGETS.values(), ids=TARGETS)
def test_objects_are_merged_into_one_that_links(target, tmp_path):
    texts = [
        'declare i32 @"a::b c"()\ndefine i32 @main() { %n = call i32 @"a::b c"() ret i32 %n }',
        'define i32 @"a::b c"() { ret i32 1234567 }',
    ]
    objects = []
    for text in texts:
        ir = f'target triple = "{target.triple}"\n{text}'
        with llvm.Compilation(ir, llvm.PORTABLE_CPU, optimize=False, target=target) as compilation:
            objects.append(compilation.object_code())
    tool = find_linker(target)
    with pytest.raises(BackendError):
        link(tool, objects[0], tmp_path / "program")
    link(tool, merged(tool, objects), tmp_path / "program")
    assert (tmp_path / "program").stat().st_size
