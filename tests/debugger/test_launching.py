"""Where `launch` runs a program, and how it refuses one."""

from pathlib import Path

from tests.support.commands import write_files


def test_a_test_runs_in_the_folder_of_its_project(debugger):
    write_files(".", {"xero.project.toml": 'modules = ["src/main.xe"]\n', "data.txt": ""})
    source = 'test "reads" { assert(xero::io::read_file("data.txt") is option::some(_)); }\nfn main() {}\n'
    assert debugger.launch(source, "src/main.xe", test="reads").start() == "exit 0"


def test_each_compile_error_comes_with_its_place(debugger):
    path = str(Path("unsaved.xe").absolute())
    response = debugger.response("launch", program=path, buffers={path: "println(one);\n  println(other);\n"})
    errors = response["body"]["errors"]
    assert [(one["source"]["path"], one["line"], one["column"]) for one in errors] == [(path, 1, 9), (path, 2, 11)]
    assert "\n\n".join(one["output"] for one in errors) == response["message"]
