"""A program of up to 10,000 lines in which no two parts are alike, and one-line edits to it.

    program = RealisticProgram(folder, 3_000)
    program.main.write_text(program.edit("a literal"))

It is `stock_room.xe`, whose `main` goes on to call other programs as modules: the conformance programs and the
examples, longest first. Each of those is written to be run, so nearly all the code is reached.
"""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from xero_core import check_text
from xero_core.source import Source
from xero_core.syntax.nodes import FunctionDeclaration, Node, Statement, VariableDeclaration
from xero_core.syntax.parser import parse

_ROOT = Path(__file__).parents[1]
_LINES_BEFORE_THE_SPREADSHEET = 1_200
_CLOSE_ENOUGH = 10
_UNFIT = ("mandelbrot", "recursive_long_chain", "rule_line_ends_and_spaces")
"""Two run for long, and one has odd line ends."""
_REACHES_OUTSIDE = re.compile(r"\b(fs::(?!read|error)|exit\(|extern |read_line|random|time::)")

EDITS = {
    "a literal": (r"stock on day \d+", "stock on day {n}"),
    "a new line": (r"    show\(stock\);", '    println("checked", {n}, "times");\n    show(stock);'),
    "a generic body": (r"items\.len\(\) < \d+", "items.len() < {n}"),
    "a signature": (r"fn money\(cents: i32[^)]*\)", "fn money(cents: i32, unused_{n}: i32 = {n})"),
    "a field": (r"    count: i32;.*", "    count: i32; spare_{n}: i32;"),
}
"""For each kind of edit, what it replaces, and with what. `{n}` is a number that was not used before."""

_numbers = count(1001)


class RealisticProgram:
    def __init__(self, folder: Path, lines: int) -> None:
        """Writes a program of about that many lines to `folder`."""
        self.main = folder / "stock_room.xe"
        self.text = (Path(__file__).with_name(self.main.name)).read_text()
        self.lines = self.text.count("\n")
        folder.mkdir(parents=True, exist_ok=True)
        calls = ""
        for entry, modules in _sections():
            size = sum(text.count("\n") for text in modules.values()) + 1
            if self.lines + size <= lines:
                self.lines += size
                for name, text in modules.items():
                    (folder / f"{name}.xe").write_text(text)
                calls += f"    {entry}::run_section();\n"
            if lines - self.lines < _CLOSE_ENOUGH:
                break
        self.text = f"{self.text.removesuffix('}' + chr(10))}{calls}}}\n"
        self.main.write_text(self.text)

    def edit(self, kind: str) -> str:
        """Changes one line of `text`, to what it has never been, and gives all of it. The file stays as it was."""
        pattern, replacement = EDITS[kind]
        self.text, made = re.subn(pattern, replacement.format(n=next(_numbers)), self.text)
        assert made == 1, kind
        return self.text


def _sections() -> Iterator[tuple[str, dict[str, str]]]:
    """Programs, each as the name of the module with its `run_section`, and the text of each of its modules."""
    spreadsheet = {file.stem: file.read_text() for file in sorted(_ROOT.glob("examples/spreadsheet/*.xe"))}
    spreadsheet["spreadsheet"] = _as_module(spreadsheet.pop("main"))
    files = [*_ROOT.glob("tests/programs/*/run/*.xe"), *_ROOT.glob("examples/*.xe")]
    files = [file for file in sorted(files) if file.stem not in _UNFIT and not file.with_suffix(".in").exists()]
    texts = {file: file.read_text("utf-8-sig") for file in files}
    lines = 0
    for number, file in enumerate(sorted(texts, key=lambda file: -texts[file].count("\n"))):
        text = _as_module(texts[file])
        # A function may name a top-level variable, which a module cannot have.
        if _REACHES_OUTSIDE.search(text) or any(found["severity"] == "error" for found in check_text(text)):
            continue
        if lines < _LINES_BEFORE_THE_SPREADSHEET <= (lines := lines + text.count("\n")):
            yield "spreadsheet", spreadsheet
        yield f"{file.stem}_{number}", {f"{file.stem}_{number}": text}


def _as_module(program: str) -> str:
    """The program with a function `run_section` that does what its top-level statements and its `main` did."""
    items = parse(Source("main.xe", re.sub(r"\bmain\(\)", "former_main()", program))).items
    statements = "".join(item.text for item in items if _is_statement(item.node))
    declarations = "".join(item.text for item in items if not _is_statement(item.node))
    if found := re.search(r"fn former_main\(\)( ->)?", declarations):
        statements += "\n_ := former_main();" if found[1] else "\nformer_main();"
    return f"{declarations}\nfn run_section() {{{statements}\n}}\n"


def _is_statement(node: Node | None) -> bool:
    is_constant = isinstance(node, VariableDeclaration) and node.is_constant
    return isinstance(node, Statement) and not isinstance(node, FunctionDeclaration) and not is_constant
