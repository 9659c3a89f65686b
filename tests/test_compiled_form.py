"""What mypyc would compile to something else than it means in plain Python."""

import ast
import contextlib
from functools import cache
from pathlib import Path

from scripts.compiling.modules import compiled_files

ROOT = Path(__file__).parents[1]


@cache
def nodes_by_form():
    """The syntax of the modules that are compiled, and of the others, as pairs of a file and a node."""
    with contextlib.chdir(ROOT):
        compiled = set(compiled_files())
    found = {True: [], False: []}
    for file in [file.relative_to(ROOT) for file in ROOT.glob("xero_*/**/*.py")]:
        found[file in compiled] += [(file, node) for node in ast.walk(ast.parse((ROOT / file).read_bytes()))]
    return found[True], found[False]


def last_name(node):
    return ast.unparse(node).rpartition(".")[2]


def test_compiled_modules_use_no_cached_property():
    """Compiled, it would silently work its value out anew each time."""
    compiled, _ = nodes_by_form()
    assert compiled
    assert [file for file, node in compiled if isinstance(node, ast.alias) and node.name == "cached_property"] == []


def test_compiled_modules_search_no_generator_with_in():
    """Compiled, that looks for the method `__contains__`, and raises `AttributeError`."""
    compiled, _ = nodes_by_form()
    functions = [node for _, node in compiled if isinstance(node, ast.FunctionDef)]
    generators = {
        function.name
        for function in functions
        if any(isinstance(node, ast.Yield | ast.YieldFrom) for node in ast.walk(function))
    }
    searched = [
        (file, node.comparators[0])
        for file, node in compiled
        if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.In | ast.NotIn)
    ]
    calls = [(file, last_name(node.func)) for file, node in searched if isinstance(node, ast.Call)]
    assert [(file, name) for file, name in calls if name in generators] == []


def test_no_decorated_inner_function_of_a_compiled_module_names_itself():
    """Compiled, that name is not yet set when it is read."""
    compiled, _ = nodes_by_form()
    inner = [
        (file, function)
        for file, outer in compiled
        if isinstance(outer, ast.FunctionDef)
        for function in ast.walk(outer)
        if isinstance(function, ast.FunctionDef) and function is not outer and function.decorator_list
    ]
    named = [(file, function.name, node) for file, function in inner for node in ast.walk(function)]
    assert [(file, name) for file, name, node in named if isinstance(node, ast.Name) and node.id == name] == []


def test_classes_derive_across_the_forms_only_as_mypyc_allows():
    compiled, plain = ([pair for pair in form if isinstance(pair[1], ast.ClassDef)] for form in nodes_by_form())
    records = [(file, node) for file, node in compiled if "dataclass" in "".join(map(ast.unparse, node.decorator_list))]
    for derived, own, other in ((plain, plain, compiled), (records, compiled, plain)):
        foreign = {node.name for _, node in other} - {node.name for _, node in own}
        assert [(file, node.name) for file, node in derived if foreign.intersection(map(last_name, node.bases))] == []
