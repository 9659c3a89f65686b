"""Giving a new module its text. A large one gets it in steps, between which the work can be interrupted."""

import re

from xero_core.interruption import checkpoint, is_interruptible
from xero_core.sema.model.modules import Module
from xero_core.sema.resolve.declarations import update_module
from xero_core.source import Source
from xero_core.syntax.nodes import SyntaxTree
from xero_core.syntax.parser import parse
from xero_core.syntax.parser.reuse import changed_stretch

_CHARACTERS_IN_A_STEP = 16_000
_ITEMS_IN_A_STEP = 500
_ITEM_START = re.compile(r"^(?=\w)", re.MULTILINE)


def fill_module(module: Module, source: Source, similar: SyntaxTree | None = None) -> None:
    """Parse `source` and declare its items in `module`, reusing the unchanged items of the tree `similar`."""
    if similar is not None and _changed_length(similar.source.text, source.text) <= _CHARACTERS_IN_A_STEP:
        _fill_from(module, parse(source, similar, builtins=module.is_library))
        return
    tree = None
    for end in _steps(source.text) if is_interruptible() else ():
        # Each step parses the last item again, so the steps must outgrow an item that spans many of them.
        if tree is None or end - len(tree.source.text) >= max(len(item.text) for item in tree.items[-3:]):
            checkpoint()
            tree = parse(Source(source.file, source.text[:end]), tree, builtins=module.is_library)
    _fill_from(module, parse(source, tree, builtins=module.is_library))


def _changed_length(old: str, new: str) -> int:
    start, end = changed_stretch(old, new)
    return end - start


def _steps(text: str) -> list[int]:
    ends = [0]
    while found := _ITEM_START.search(text, ends[-1] + _CHARACTERS_IN_A_STEP):
        ends.append(found.start())
    return ends[1:]


def _fill_from(module: Module, tree: SyntaxTree) -> None:
    for count in range(_ITEMS_IN_A_STEP, len(tree.items), _ITEMS_IN_A_STEP) if is_interruptible() else ():
        checkpoint()
        start = SyntaxTree(tree.source, tree.items[:count], tree.starts[:count], untouched=(len(module.units), 0))
        update_module(module, start, is_parsed_from_present=True)
    update_module(module, tree)
