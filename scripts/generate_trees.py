"""Writes the classes of the syntax tree, the typed tree and MIR from the `.schema` file beside each module.

A schema is Python in which a class lists only its fields:

    class Index(Expression):
        base: Expression
        index: Expression

Each becomes a plain class with `__slots__`, `__init__` and `FIELDS`, which costs far less to import than a dataclass,
and which mypyc compiles. A class that others derive from is abstract: `Expression` becomes the base class
`BaseExpression`, for `isinstance`, and the union `Expression` of all its kinds, for annotations. So mypy can tell
when a `match` that ends in `assert_never` leaves one out.

A field's annotation says what it is, and its name says nothing:

| Annotation | Meaning |
|---|---|
| mentions a node, or in MIR an operand | a child, listed by `children()` or `all_operands()` in the order declared |
| `Link[T]` | a `T` that is no child, since the tree has it elsewhere |
| `Offset` | a position in the text, listed in `OFFSETS` |
| mentions `Name` itself | a name that is no expression, listed in `NAMES` |
| `= []` or `= {}` | a new empty one for each object |
| `= ...` | no argument: it is set after the object is made |

Every concrete class is `@final`, unless the schema marks it `@extensible`. Classes that derive from something else,
such as enums, and all other text are copied as they are.
"""

import ast
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]


class Tree(NamedTuple):
    module: str
    child: str
    """The abstract class whose kinds count as children."""
    method: str
    """What lists them."""
    imports: str | None = None
    """The module that declares `child`, if it is another."""


TREES = (
    Tree("xero_core/syntax/nodes", "Node", "children"),
    Tree("xero_core/sema/model/typed", "Node", "children"),
    Tree("xero_core/mir/operands", "Operand", "all_operands"),
    Tree("xero_core/mir/instructions", "Operand", "all_operands", "xero_core/mir/operands"),
)


class Field(NamedTuple):
    name: str
    annotation: ast.expr
    default: str | None

    @property
    def type(self) -> str:
        written = ast.unparse(self.annotation)
        return "int" if written == "Offset" else re.sub(r"^Link\[(.*)\]$", r"\1", written)

    def mentions(self, classes: set[str]) -> bool:
        names = {node.id for node in ast.walk(self.annotation) if isinstance(node, ast.Name)}
        return "Link" not in names and bool(names & classes)

    @property
    def parameter(self) -> str:
        if self.default in ("[]", "{}"):
            return f"{self.name}: {self.type} | None = None"
        return f"{self.name}: {self.type}" + (f" = {self.default}" if self.default else "")

    @property
    def assignment(self) -> str:
        value = f"{self.default} if {self.name} is None else " if self.default in ("[]", "{}") else ""
        return f"self.{self.name} = {value}{self.name}"


class Schema:
    def __init__(self, module: str) -> None:
        self.path = ROOT / f"{module}.schema"
        text = self.path.read_text(encoding="utf-8")
        self.lines = text.splitlines()
        self.statements = ast.parse(text, self.path).body
        self.classes: dict[str, ast.ClassDef] = {}
        for statement in self.statements:
            if isinstance(statement, ast.ClassDef) and _parent_of(statement) in (None, *self.classes):
                self.classes[statement.name] = statement

    def lineage(self, name: str | None) -> list[str]:
        """From the root down to `name`."""
        return [*self.lineage(_parent_of(self.classes[name])), name] if name else []

    def family(self, name: str) -> list[str]:
        """`name` and all that derive from it."""
        return [other for other in self.classes if name in self.lineage(other)]

    def is_abstract(self, name: str) -> bool:
        return len(self.family(name)) > 1

    def class_name(self, name: str) -> str:
        return f"Base{name}" if self.is_abstract(name) else name

    def own_fields(self, name: str) -> list[Field]:
        declared = [each for each in self.classes[name].body if isinstance(each, ast.AnnAssign)]
        return [_field(each) for each in declared]

    def arguments(self, name: str) -> list[Field]:
        return [field for each in self.lineage(name) for field in self.own_fields(each) if field.default != "..."]


def _parent_of(declaration: ast.ClassDef) -> str | None:
    return ast.unparse(declaration.bases[0]) if declaration.bases else None


def _field(declared: ast.AnnAssign) -> Field:
    default = ast.unparse(declared.value) if declared.value else None
    return Field(ast.unparse(declared.target), declared.annotation, default)


def generate(tree: Tree) -> str:
    schema = Schema(tree.module)
    lines = list(schema.lines)
    last_kind = [name for name, declaration in schema.classes.items() if declaration.bases][-1]
    for name, declaration in reversed(schema.classes.items()):
        first = min([declaration.lineno, *[each.lineno for each in declaration.decorator_list]])
        unions = _union_lines(schema) if name == last_kind else ()
        lines[first - 1 : declaration.end_lineno] = [*_class_lines(tree, schema, name), *unions]
    lines.insert(schema.statements[1].end_lineno or 0, "from typing import ClassVar, final")
    notice = f"# Generated from {schema.path.name} by scripts/generate_trees.py. Read and change that file instead."
    text = "\n".join([notice, *lines])
    return _ruff(_ruff(text, tree, "check", "--fix-only", "--select", "I,RUF023"), tree, "format")


def _class_lines(tree: Tree, schema: Schema, name: str) -> Iterator[str]:
    declaration = schema.classes[name]
    parent, own, arguments = _parent_of(declaration), schema.own_fields(name), schema.arguments(name)
    is_abstract = schema.is_abstract(name)
    if not is_abstract and "extensible" not in map(ast.unparse, declaration.decorator_list):
        yield "@final"
    yield f"class {schema.class_name(name)}({schema.class_name(parent) if parent else ''}):"
    for statement in declaration.body:
        if isinstance(statement, ast.AnnAssign):
            field = _field(statement)
            yield f"    {field.name}: {field.type}"
        elif isinstance(statement, ast.Expr):
            yield from schema.lines[statement.lineno - 1 : statement.end_lineno]
    yield f"    __slots__ = {tuple(field.name for field in own)}"
    if parent or is_abstract:
        yield from _table_lines(schema, name)
    if arguments and own:
        yield f"    def __init__(self, {', '.join(field.parameter for field in arguments)}) -> None:"
        yield from (f"        {field.assignment}" for field in arguments)
    kinds = set((Schema(tree.imports) if tree.imports else schema).family(tree.child)) if own else set()
    children = [_as_items(field) for field in arguments if field.mentions(kinds)]
    if (parent and children) or (is_abstract and not parent):
        yield f"    def {tree.method}(self) -> list[{tree.child}]:"
        yield f"        return [{', '.join(children)}]"
    for method in declaration.body:
        if isinstance(method, ast.FunctionDef):
            first = min([method.lineno, *[each.lineno for each in method.decorator_list]])
            yield from schema.lines[first - 1 : method.end_lineno]


def _table_lines(schema: Schema, name: str) -> Iterator[str]:
    """The names of a class's fields, for code that treats every kind alike. The root declares each table."""
    arguments = schema.arguments(name)
    tables = {"FIELDS": arguments}
    if "Name" in schema.classes:
        tables["NAMES"] = [field for field in arguments if field.mentions({"Name"})]
        tables["OFFSETS"] = [field for field in arguments if field.mentions({"Offset"})]
    for table, fields in tables.items():
        if _parent_of(schema.classes[name]) is None or any(field in fields for field in schema.own_fields(name)):
            yield f"    {table}: ClassVar[tuple[str, ...]] = {tuple(field.name for field in fields)}"


def _as_items(field: Field) -> str:
    value = f"self.{field.name}"
    if field.type.startswith(("tuple[", "list[")):
        return f"*{value}"
    return f"*(({value},) if {value} else ())" if field.type.endswith("| None") else value


def _union_lines(schema: Schema) -> Iterator[str]:
    for name in reversed(list(filter(schema.is_abstract, schema.classes))):
        kinds = [other for other, declaration in schema.classes.items() if _parent_of(declaration) == name]
        yield f"{name} = ({' | '.join(kinds)})"


def _ruff(text: str, tree: Tree, *arguments: str) -> str:
    command = [sys.executable, "-m", "ruff", *arguments, "--quiet", "--stdin-filename", f"{tree.module}.py"]
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, encoding="utf-8", cwd=ROOT, check=True).stdout


if __name__ == "__main__":
    for each in TREES:
        (ROOT / f"{each.module}.py").write_text(generate(each), encoding="utf-8", newline="\n")
