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


def test_no_class_derives_from_one_of_the_other_form():
    """Either way round, that fails when the class is made or first used."""
    forms = [[(file, node) for file, node in form if isinstance(node, ast.ClassDef)] for form in nodes_by_form()]
    for own, other in (forms, reversed(forms)):
        foreign = {node.name for _, node in other} - {node.name for _, node in own}
        assert [(file, node.name) for file, node in own if foreign.intersection(map(last_name, node.bases))] == []
