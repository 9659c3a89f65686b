"""Checks texts in this process, and edits them at random."""

import re

from xero_core.sema.analysis.mentions import mentions_of
from xero_core.source import Source
from xero_core.workspace import Workspace

TOKEN = re.compile(r"[@\w]+|\[=|=\]|::|\.\.|->|\S")


def check(text):
    workspace = Workspace()
    workspace.open(Source("untitled:main", text))
    return workspace.module("untitled:main"), workspace.check("untitled:main")["untitled:main"]


def read(path):
    return Source(path, path.read_bytes().decode("utf-8-sig"))


def analysis(workspace, file):
    def place(span):
        return span.source.file, span.start, span.end

    diagnostics = {
        name: [
            (place(d.span), d.code, d.message, d.help, [(place(r.span), r.message) for r in d.related]) for d in found
        ]
        for name, found in workspace.check(file, portable=True).items()
    }
    mentions = [
        (unit.start + one.start, place(one.symbol.span), one.role, str(one.type), str(one.signature))
        for unit in workspace.module(file).units
        for one in mentions_of(unit)
    ]
    return diagnostics, mentions


def random_edit(source, rng):
    """Mostly edits that leave the text parseable, since those reach Sema's dependencies."""
    text = source.text
    tokens = list(TOKEN.finditer(text)) or [re.match("", text)]
    token = rng.choice(tokens)
    line, other = (rng.randrange(source.line_count) for _ in range(2))
    line_start = source.line_start(line)
    words = [one for one in tokens if one[0].isidentifier()] or tokens
    word = rng.choice(words)
    return rng.choice(
        [
            (word.start(), word.end(), rng.choice(words)[0]),
            (word.start(), word.end(), rng.choice(["i32", "f64", "string", "array", "main", "0"])),
            (token.start(), token.end(), ""),
            (token.start(), token.start(), rng.choice(["{", "}", "&", "\n", "# c\n", "const ", "##", '"', " "])),
            (line_start, line_start + len(source.line_text(line)), ""),
            (line_start, line_start, source.line_text(other) + "\n"),
        ]
    )
