"""Code and documentation as Markdown or as plain text. What a user wrote is shown as written, and never interpreted."""

import re

from lsprotocol import types as lsp

_BACKTICKS = re.compile(r"`+")
_MARKUP = re.compile(
    r"""[\\`*\[\]<>&|~$]
      | (?<![^\W_])_ | _(?![^\W_])  # an underscore, unless it is inside a word
    """,
    re.VERBOSE,
)
_BLOCK_START = re.compile(r"\A(?:[0-9]+(?=[.)](?:\s|\Z))|(?=[#+=:-]))")
"""What comes before the character that would start a list, a heading, a rule or a table."""
_CODE_SPAN_OR_URL = re.compile(
    r"""(?P<code>(?<!`)`[^`]+`(?!`))
      | (?:(?:https?|ftp):// | (?<![a-z0-9.@/])www\.) (?=[\w\[])
        (?:{part} | \({part}*\) | \[{part}*\])+  # brackets belong to it only in pairs
        (?<![.,:;!?*'])                          # and the sentence's punctuation does not
    """.format(part=r"""[^\s\x00-\x1f\x7f<>"`\\()\[\]\u2014-\u2026\u3000-\u303f\uff00-\uff65]"""),
    re.VERBOSE | re.IGNORECASE,
)


def markup(kind: lsp.MarkupKind, code: str, *paragraphs: str) -> lsp.MarkupContent:
    """A block of Xero `code`, then paragraphs of prose. Any of them may be empty."""
    if kind is lsp.MarkupKind.Markdown:
        code, paragraphs = _fenced(code), tuple(map(_escaped, paragraphs))
    return lsp.MarkupContent(kind, "\n\n".join(filter(None, (code, *paragraphs))))


def _fenced(code: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in _BACKTICKS.findall(code))])
    return code and f"{fence}xero\n{code}\n{fence}"


def _escaped(prose: str) -> str:
    return "\n".join(_BLOCK_START.sub(r"\g<0>\\", _escaped_line(line.strip())) for line in prose.splitlines())


def _escaped_line(line: str) -> str:
    """The line with its Markdown escaped, apart from `code` in backticks and URLs, which show as written anyway."""
    pieces = []
    done = 0
    for match in _CODE_SPAN_OR_URL.finditer(line):
        before, kept = _escaped_text(line[done : match.start()]), match["code"] or _link(match[0])
        would_be_image = before.endswith("!") and kept.startswith("[")
        pieces += [before[:-1] + "\\!" if would_be_image else before, kept]
        done = match.end()
    return "".join([*pieces, _escaped_text(line[done:])])


def _escaped_text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _link(url: str) -> str:
    """The URL as an explicit link. An automatic one would take in the backslashes in and after it."""
    if url.lower().startswith("www."):
        return f"[{_escaped_text(url)}](<http://{_escaped_text(url)}>)"
    return f"<{url}>"
