"""Code and documentation as Markdown or as plain text. What a user wrote is shown as written, and never interpreted."""

import re

from lsprotocol import types as lsp

_BACKTICKS = re.compile(r"`+")
_CODE_SPAN_OR_MARKUP = re.compile(
    r"""(?P<code>(?<!`)`[^`]+`(?!`))
      | [\\`*\[\]<>&|~$]         # markup anywhere
      | (?<![^\W_])_ | _(?![^\W_])  # an underscore, unless it is inside a word
      | ^[#+=-] | (?<=^\d)[.)]   # markup at the start of a line
    """,
    re.VERBOSE,
)


def markup(kind: lsp.MarkupKind, code: str, *paragraphs: str) -> lsp.MarkupContent:
    """Xero `code`, then prose. Any of them may be empty."""
    if kind is lsp.MarkupKind.Markdown:
        code, paragraphs = _fenced(code), tuple(map(_escaped, paragraphs))
    return lsp.MarkupContent(kind, "\n\n".join(filter(None, (code, *paragraphs))))


def _fenced(code: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in _BACKTICKS.findall(code))])
    return code and f"{fence}xero\n{code}\n{fence}"


def _escaped(prose: str) -> str:
    """Only `code` in backticks keeps its meaning, since that too is shown as written."""
    return "\n".join(
        _CODE_SPAN_OR_MARKUP.sub(lambda match: match["code"] or f"\\{match[0]}", line.strip())
        for line in prose.splitlines()
    )
