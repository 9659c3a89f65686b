"""The manual's pages, and the examples on them.

An example is a `xero` block, which is its `main.xe`. A `text` block straight after it is its output. A block under a
label such as "`units.xe`:" is a file of the next example, and `input.txt` is also its standard input. A line may end in
`# error: CODE`, `# warning: CODE` or `# fault: CODE`.
"""

import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]

BLOCK = re.compile(r"(?:^`(?P<name>[\w./]+)`:\n\n)?^```(?P<language>\w*)\n(?P<text>.*?)^```\n", re.M | re.S)
MARK = re.compile(r"# (error|warning|fault): ([a-z-]+)$")


class Example(NamedTuple):
    place: str
    files: dict[str, str]
    output: str | None

    def marks(self, *kinds):
        """The file, line, kind and code of each marked line."""
        return {
            (name, number, *mark.groups())
            for name, text in self.files.items()
            for number, line in enumerate(text.splitlines(), 1)
            if (mark := MARK.search(line)) and mark[1] in kinds
        }


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def examples_on(page):
    text = page.read_text(encoding="utf-8")
    files = {}
    for block in BLOCK.finditer(text):
        if block["language"] == "xero" and block["name"] in (None, "main.xe"):
            after = BLOCK.match(text, block.end() + 1)
            output = after["text"] if after and after["language"] == "text" and not after["name"] else None
            line = text.count("\n", 0, block.start("text"))
            yield Example(f"{name_of(page)}:{line}", files | {"main.xe": block["text"]}, output)
            files = {}
        elif block["name"]:
            files[block["name"]] = block["text"]
    assert not any(name.endswith(".xe") for name in files), f"{name_of(page)} has a module of no example"
