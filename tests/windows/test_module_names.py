"""The disk ignores case, and a module's name does not."""

import pytest

from tests.support.commands import write_files
from xero_core.source import Source
from xero_core.workspace import Workspace
from xero_lsp.ide.rename.files import follow_moves

FILES = {
    "util.xe": "fn f() {}",
    "UP.XE": "fn f() {}",
    "kit/xero.package.toml": "",
    "kit/tools/saw.xe": "fn f() {}",
}


def errors(workspace, file):
    return [error.message for error in workspace.program(file).errors]


@pytest.mark.parametrize("project", [None, 'packages = ["kit"]'])
def test_a_name_in_another_case_is_no_module(folder, project):
    write_files(folder, FILES | ({"xero.project.toml": project} if project else {}))
    right = ["util", "xero::io", *(["kit::tools", "kit::tools::saw"] if project else [])]
    wrong = ["Util", "UP", "xero::IO", "xero::Math::linalg", "Kit", "kit::Tools", "kit::Tools::saw", "kit::tools::Saw"]
    workspace = Workspace()
    for path in [*wrong, *right, *wrong]:
        workspace.open(Source(folder / "main.xe", f"use {path}; fn main() {{}}"))
        assert bool(errors(workspace, folder / "main.xe")) == (path in wrong), path


def test_a_project_lists_a_module_with_its_case(folder):
    write_files(folder, {"main.xe": "println(1);", "xero.project.toml": 'modules = ["Main.xe"]'})
    assert "there is no file `Main.xe`" in errors(Workspace(), folder / "xero.project.toml")


def test_a_change_of_case_on_the_disk_is_noticed(folder):
    write_files(folder, {"main.xe": "Util::f();", "util.xe": "fn f() {}"})
    workspace = Workspace()
    for old, new in (("util.xe", "Util.xe"), ("Util.xe", "util.xe")):
        assert bool(errors(workspace, folder / "main.xe")) == (old == "util.xe")
        # In one step, Wine 8 would leave the name as it is.
        (folder / old).rename(folder / "between").rename(folder / new)
        workspace.refresh()
    assert errors(workspace, folder / "main.xe")


@pytest.mark.parametrize(
    ("old", "new", "texts"),
    [
        ("util.xe", "Util.xe", ["Util", '"Util.xe"']),
        ("kit", "Kit", ["Kit", '"Kit"']),
        ("kit/tools", "kit/Tools", ["Tools"]),
        ("kit/tools/saw.xe", "kit/tools/Saw.xe", ["Saw"]),
    ],
)
def test_a_file_that_changes_only_its_case_is_followed(folder, old, new, texts):
    write_files(folder, FILES | {"xero.project.toml": 'packages = ["kit"]\nmodules = ["main.xe", "util.xe"]'})
    write_files(folder, {"main.xe": "util::f(); kit::tools::saw::f();"})
    edits, warnings = follow_moves(Workspace(), {folder / old: folder / new})
    assert ([edit.text for own in edits.values() for edit in own], warnings) == (texts, [])
