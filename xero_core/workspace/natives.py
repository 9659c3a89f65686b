"""A package that replaces `xero` may keep the `native fn`s of the bundled one. The back end implements no others."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache, partial
from pathlib import Path

from xero_core.diagnostics.codes import Code, Severity
from xero_core.diagnostics.record import Diagnostic
from xero_core.sema.model.modules import Module, ModulePath, Universe
from xero_core.source import FileId, Source, Span
from xero_core.syntax.lexer import lex
from xero_core.syntax.nodes import FunctionDeclaration, Node, SyntaxTree
from xero_core.syntax.parser import parse
from xero_core.workspace.files import BUILTINS_PATH, LIBRARY_PATH, SOURCE_SUFFIX, UnreadableFile, read_source

_Words = tuple[str, ...]


def new_module(universe: Universe, path: ModulePath, file: FileId, is_library: bool) -> Module:
    """An empty module. One that replaces a bundled one asks that what its natives do."""
    module = Module(universe, path, Source(file, ""), is_library)
    if is_library and file not in (_bundled_file(path), BUILTINS_PATH):
        module.bundled_facts = partial(_bundled_facts, path)
    return module


def is_bundled(module: Module) -> bool:
    return module.is_library and module.bundled_facts is None


def unknown_natives(module: Module) -> list[Diagnostic]:
    if module.bundled_facts is None:
        return []
    return [
        Diagnostic(
            Code.SYNTAX,
            Severity.ERROR,
            span,
            f"the bundled `{module.full_name}` has no such `native fn`",
            help="give the function a body, or declare a C function with `extern fn`",
        )
        for span, native, is_top_level in _natives(module.tree)
        if not (is_top_level and module.bundled_facts(_header_text(span, native)))
    ]


def _bundled_file(path: ModulePath) -> Path:
    return LIBRARY_PATH.parent / ("/".join(path) + SOURCE_SUFFIX)


@lru_cache(maxsize=256)
def _bundled_facts(path: ModulePath, header: str) -> str | None:
    """What the bundled native with this header declares, if there is one."""
    return _bundled_natives(path).get(_words(header))


@cache
def _bundled_natives(path: ModulePath) -> dict[_Words, str]:
    with suppress(UnreadableFile):
        found = _natives(parse(read_source(_bundled_file(path)), builtins=True))
        return {_words(_header_text(span, native)): native.facts.value for span, native, _ in found if native.facts}
    return {}


def _natives(tree: SyntaxTree) -> Iterator[tuple[Span, FunctionDeclaration, bool]]:
    for item, start in zip(tree.items, tree.starts, strict=True):
        pending: list[Node] = [item.node] if item.node and not item.problems else []
        for node in pending:
            if isinstance(node, FunctionDeclaration) and node.is_native:
                yield Span(tree.source, start + node.start, start + node.end), node, node is item.node
            pending.extend(node.children())


def _header_text(span: Span, native: FunctionDeclaration) -> str:
    return span.text[: native.header.end - native.start]


def _words(text: str) -> _Words:
    return tuple(lex(text).texts)
