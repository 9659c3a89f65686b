"""A package that replaces `xero` may keep the `native fn`s of the bundled one. The back end implements no others."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from xero_core.diagnostics.codes import Code, Severity
from xero_core.diagnostics.record import Diagnostic
from xero_core.sema.model.modules import Module, ModulePath
from xero_core.source import Span
from xero_core.syntax.lexer import lex
from xero_core.syntax.nodes import FunctionDeclaration, Node, SyntaxTree
from xero_core.syntax.parser import parse
from xero_core.workspace.files import LIBRARY_PATH, SOURCE_SUFFIX, UnreadableFile, read_source

_Words = tuple[str, ...]


def unknown_natives(module: Module) -> list[Diagnostic]:
    if not module.is_library or module.declares_builtins or module.source.file == _bundled_file(module.path):
        return []
    return [
        Diagnostic(
            Code.SYNTAX,
            Severity.ERROR,
            span,
            f"the bundled `{module.full_name}` has no such `native fn`",
            help="give the function a body, or declare a C function with `extern fn`",
        )
        for span, is_top_level in _natives(module.tree)
        if not (is_top_level and _words(span) in _bundled_natives(module.path))
    ]


def _bundled_file(path: ModulePath) -> Path:
    return LIBRARY_PATH.parent / ("/".join(path) + SOURCE_SUFFIX)


@cache
def _bundled_natives(path: ModulePath) -> set[_Words]:
    with suppress(UnreadableFile):
        return {_words(span) for span, _ in _natives(parse(read_source(_bundled_file(path)), builtins=True))}
    return set()


def _natives(tree: SyntaxTree) -> Iterator[tuple[Span, bool]]:
    for item, start in zip(tree.items, tree.starts, strict=True):
        pending: list[Node] = [item.node] if item.node and not item.problems else []
        for node in pending:
            if isinstance(node, FunctionDeclaration) and node.is_native:
                yield Span(tree.source, start + node.start, start + node.end), node is item.node
            pending.extend(node.children())


def _words(span: Span) -> _Words:
    return tuple(lex(span.text).texts)
