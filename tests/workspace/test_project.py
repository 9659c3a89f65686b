"""Reading `xero.project.toml`."""

import pytest

PROJECT = "xero.project.toml"


@pytest.fixture(autouse=True)
def files(folder):
    folder.write({"main.xe": "fn main() {}", "sub/main.xe": "", "sub/a.xe": ""})
    folder.write({"geo/xero.package.toml": "", "sub/geo/xero.package.toml": ""})


def read(folder, text):
    folder.write({PROJECT: text})
    return folder.program(PROJECT).project


def test_defaults(folder):
    project = read(folder, "")
    assert (project.name, project.profile, project.optimize, project.emit_ir) == ("my 项目", "debug", None, True)
    assert (project.modules, project.packages) == ({"main": folder.root / "main.xe"}, {})
    assert project.output_folder == folder.root / "build" / "debug"
    assert not (project.print_tokens or project.print_ast or project.portable or project.diagnostics)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_every_setting(folder, line_end):
    lines = [
        '\ufeffname = "app"',
        'profile = "small"',
        'profiles.small.opt_level = "oz"',
        'build = { path = "out/bin", emit_ir = false }',
        "lint.portable = true",
        "[diag]",
        "print_tokens = true",
        "print_ast = true",
    ]
    project = read(folder, line_end.join(lines))
    assert (project.name, project.opt_level, project.emit_ir, project.diagnostics) == ("app", "oz", False, ())
    assert project.output_folder == folder.root / "out" / "bin" / "small"
    assert project.optimize and project.portable and project.print_tokens and project.print_ast


@pytest.mark.parametrize(
    ("table", "level"), [("", "o2"), ("[profiles.release]", "o2"), ("profiles.release.opt_level = 'o0'", "o0")]
)
def test_the_release_profile(folder, table, level):
    assert read(folder, f'profile = "release"\n{table}').opt_level == level


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name = «app»", "not valid TOML"),
        ('modules = [\n"main.xe"\n«"sub/a.xe"]»', "not valid TOML"),
        ('modules = ["main.xe"«»\n', "not valid TOML"),
        ("name = «3»", "`name` must be a string"),
        ('# name = 1\n"name" = «"../app"»', "plain file name"),
        ('name = «".."»', "plain file name"),
        ('name = «""»', "plain file name"),
        ('name = «"main.xe"»', "overwrite a source"),
        ('modules = «"main.xe"»', "must be a list"),
        ('modules = [\n  "main.xe", # "x", ]\n  «1»,\n]', "each element of `modules`"),
        ('modules = ["main.xe", «"gone.xe"»]', "no file `gone.xe`"),
        ('modules = ["main.xe", «"notes.txt"»]', "not a `.xe` file"),
        ('modules = ["main.xe", «"sub/../main.xe"»]', "listed twice"),
        ('modules = ["main.xe", «"sub/main.xe"»]', "two modules are named `main`"),
        ('modules = ["main.xe", «"a\\u0000.xe"»]', "control character"),
        ('packages = [«"gone"»]', "no folder"),
        ('packages = [«"sub"»]', "not a package"),
        ('packages = ["geo", «"sub/geo"»]', "two packages"),
        ('profile = «"fast"»', "no table `[profiles.fast]`"),
        ('profile = «".."»\n[profiles.".."]', "plain name"),
        ("profiles.fast = «2»", "`profiles.fast` must be a table"),
        ('[profiles.a]\nopt_level = "o1"\n[profiles.b]\nopt_level = «"o4"»', "no optimisation level"),
        ("[[«build»]]", "`build` must be a table"),
        ('name = """\nlint.portable = 1"""\nlint.portable = «"yes"»', "`true` or `false`"),
        ("name = " + "[" * 64 + "«[»" + "[" * 5000, "nested too deeply"),
    ],
    ids=lambda value: value[:40],
)
def test_a_mistake_is_placed(folder, text, message):
    (mistake,) = read(folder, text.replace("«", "").replace("»", "")).diagnostics
    assert (mistake.code, mistake.is_error) == ("invalid-project", True)
    assert (mistake.span.start, mistake.span.end) == (text.index("«"), text.index("»") - 1)
    assert message in mistake.message


def test_an_output_folder_outside_the_project_is_left_for_the_build_to_refuse(folder):
    project = read(folder, 'build.path = "../out"')
    assert (project.output_folder, project.diagnostics) == (folder.root / ".." / "out" / "debug", ())


def test_unknown_keys_are_warnings(folder):
    project = read(folder, 'modlues = []\n[build]\ncolour = 1\n[extra]\nname = "x"')
    assert [(found.span.text, found.is_error) for found in project.diagnostics] == [
        ("modlues", False),
        ("colour", False),
        ("extra", False),
    ]
    assert project.diagnostics[0].help == "did you mean `modules`?"
    assert folder.program(PROJECT).errors == []


def test_broken_toml_keeps_its_modules(folder):
    folder.write({PROJECT: 'name = app\nmodules = ["main.xe", "sub/a.xe"]', "main.xe": "a::f();"})
    folder.write({"sub/a.xe": "fn f() {}"})
    assert folder.problems("sub/a.xe") == [f"{PROJECT}:1 invalid-project"]


def test_a_project_file_in_another_encoding(folder):
    folder.write({PROJECT: b'\nname = "caf\xe9"'})
    assert folder.problems("main.xe") == [f"{PROJECT}:2 invalid-encoding"]


def test_portable_warns_of_the_project_but_not_of_the_library(folder):
    folder.write({PROJECT: "lint.portable = true", "main.xe": 'println(xero::str::trim("a"));'})
    assert folder.problems(PROJECT) == ["main.xe:1 not-portable"]
