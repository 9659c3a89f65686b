"""Writes docs/library.md from the comments in xero_core/lib, and docs/diagnostics.md from the explanations."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from xero_core.diagnostics.codes import Code, Fault, Severity
from xero_core.diagnostics.explanations import explain
from xero_core.source import Source
from xero_core.syntax import nodes
from xero_core.syntax.documentation import documentation, module_documentation
from xero_core.syntax.parser import parse

ROOT = Path(__file__).parents[1]
LIBRARY = ROOT / "xero_core" / "lib"
NOTICE = "<!-- Written by scripts/generate_docs.py from {}. Edit that, and run the script. -->"


Declaration = nodes.FunctionDeclaration | nodes.VariableDeclaration | nodes.FieldDeclaration | nodes.VariantDeclaration


def pages() -> dict[Path, str]:
    parts = {"library.md": _library(), "diagnostics.md": _diagnostics()}
    return {ROOT / "docs" / name: "\n\n".join(filter(None, blocks)) + "\n" for name, blocks in parts.items()}


def _library() -> Iterator[str]:
    files = sorted((LIBRARY / "xero").rglob("*.xe"), key=lambda file: file.with_suffix("").parts)
    modules = {"::".join(file.relative_to(LIBRARY).with_suffix("").parts): _parse(file) for file in files}
    yield from ("# Library", NOTICE.format("xero_core/lib"))
    yield (
        "The built-ins are visible everywhere. The package `xero` comes with the compiler, and is reached by a path or "
        "a [`use`](language/programs.md#modules). A method whose name starts with `@` is an "
        "[operator](language/expressions.md#operators) or another "
        "[special method](language/structs-and-enums.md#special-methods)."
    )
    contents = [("[Built-in functions](#built-in-functions), [types](#built-in-types)", "What every program has.")]
    for name, tree in modules.items():
        contents.append((f"[`{name}`](#{name.replace('::', '')})", module_documentation(tree).split("\n\n")[0]))
    yield _table(("Part", "Holds"), contents)
    builtins = _parse(LIBRARY / "builtins.xe")
    yield from ("## Built-in functions", _functions(builtins), "## Built-in types", *_types(builtins))
    for name, tree in modules.items():
        yield from (f"## `{name}`", module_documentation(tree), _functions(tree), *_types(tree))


def _parse(file: Path) -> nodes.SyntaxTree:
    return parse(Source(file, file.read_text(encoding="utf-8")), builtins=True)


def _functions(tree: nodes.SyntaxTree) -> str:
    """With the constants."""
    kinds = (nodes.FunctionDeclaration, nodes.VariableDeclaration)
    return _declarations((item, item.node) for item in tree.items if isinstance(item.node, kinds))


def _types(tree: nodes.SyntaxTree) -> Iterator[str]:
    for item in tree.items:
        if isinstance(item.node, nodes.TypeDeclaration) and _is_public(item.node):
            yield f"### `{item.node.name.text}`"
            if parameters := [f"`{parameter.text}`" for parameter in item.node.type_parameters]:
                yield f"Generic over {' and '.join(parameters)}."
            yield documentation(item, item.node.start, is_first_item=False)
            yield _declarations((item, member) for member in item.node.members)


def _declarations(found: Iterable[tuple[nodes.Item, Declaration]]) -> str:
    """Overloads with the same comment share a row."""
    rows: dict[tuple[str, str], list[str]] = {}
    for item, node in found:
        if _is_public(node):
            written = node.header if isinstance(node, nodes.FunctionDeclaration) else node
            code = item.text[written.start : written.end].removesuffix(";").replace("native ", "", 1)
            comment = documentation(item, node.start, is_first_item=False)
            rows.setdefault((node.name.text, comment), []).append(f"`{code}`")
    return _table(("Declaration", "Meaning"), [("<br>".join(codes), comment) for (_, comment), codes in rows.items()])


def _is_public(node: Declaration | nodes.TypeDeclaration) -> bool:
    """One underscore marks a helper, and two an intrinsic."""
    return not re.match("_[^_]", node.name.text)


def _diagnostics() -> Iterator[str]:
    explanations = {code: explain(code) or "" for code in sorted({*Code, *Fault})}
    kinds: dict[str, list[Code | Fault]] = {
        "Error": [code for code in Code if code.severity is Severity.ERROR],
        "Warning": [code for code in Code if code.severity is Severity.WARNING],
        "Fault": list(Fault),
    }
    yield from ("# Diagnostics", NOTICE.format("xero_core/diagnostics"))
    yield (
        "An error keeps a program from being built, a warning does not, and a [fault](language/programs.md#faults) "
        "ends it while it runs. `xero explain CODE` prints the same explanations."
    )
    for kind, codes in kinds.items():
        yield _table((kind, "Means"), [(f"[`{code}`](#{code})", explanations[code].split("\n\n")[1]) for code in codes])
    for explanation in explanations.values():
        yield re.sub(r"^## (Wrong.*|Right)$", r"**\1**", f"#{explanation.strip()}", flags=re.MULTILINE)


def _table(headings: tuple[str, str], rows: list[tuple[str, str]]) -> str:
    lines = [" | ".join(" ".join(cell.split()).replace("|", r"\|") for cell in row) for row in (headings, *rows)]
    return "\n".join([f"| {lines[0]} |", "|---|---|", *(f"| {line} |" for line in lines[1:])]) if rows else ""


if __name__ == "__main__":
    for page, text in pages().items():
        page.write_text(text, encoding="utf-8", newline="\n")
