"""Completion in the console. The editor's own answers it, in a copy of the module with the text put in."""

from __future__ import annotations

from xero_core.debugger.frames import Frame
from xero_core.debugger.program import DebuggedProgram
from xero_core.mir.instructions import StepKind
from xero_core.source import LINE_END, Source
from xero_core.workspace import Workspace
from xero_dap.coordinates import Coordinates, units_in
from xero_dap.messages import Arguments, Message
from xero_lsp.ide.completion import completions_at
from xero_lsp.ide.completion.items import ItemKind

_TYPES = {
    ItemKind.VARIABLE: "variable", ItemKind.CONSTANT: "value", ItemKind.FUNCTION: "function", ItemKind.METHOD: "method",
    ItemKind.FIELD: "field", ItemKind.VARIANT: "enum", ItemKind.STRUCT: "class", ItemKind.ENUM: "enum",
    ItemKind.TRAIT: "interface", ItemKind.TYPE: "class", ItemKind.ARGUMENT_NAME: "property", ItemKind.MODULE: "module",
    ItemKind.KEYWORD: "keyword",
}  # fmt: skip


class Completion:
    def __init__(self, program: DebuggedProgram, coordinates: Coordinates) -> None:
        self._coordinates = coordinates
        self._workspace = Workspace()
        for module in program.modules.values():
            self._workspace.open(module.source)

    def answer(self, frame: Frame, arguments: Arguments) -> Message:
        assert frame.span
        source, here, _ = frame.span.now
        starts = [step.span.now.start for step in frame.function.steps if step.kind is StepKind.STATEMENT]
        start = max([one for one in starts if one <= here], default=here)
        typed, on_its_line = self._before_cursor(arguments)
        self._workspace.open(Source(source.file, f"{source.text[:start]}{typed}\n;{source.text[start:]}"))
        try:
            found = completions_at(self._workspace.module(source.file), start + len(typed))
        finally:
            self._workspace.open(source)
        if found is None:
            return {"targets": []}
        length = units_in(typed[found.word.start - start :])
        place = {"start": units_in(on_its_line) - length + self._coordinates.first_column, "length": length}
        # The console has nowhere to put a `use`.
        items = [item for item in found.items if item.kind in _TYPES and not item.use]
        return {
            "targets": [
                {"label": item.label, "text": item.text, "type": _TYPES[item.kind], "sortText": f"{rank:04}", **place}
                | ({"detail": item.declarations[0]} if item.declarations else {})
                for rank, item in enumerate(items)
            ]
        }

    def _before_cursor(self, arguments: Arguments) -> tuple[str, str]:
        """All of the text before the cursor, and the part of that on the cursor's line."""
        lines, line = LINE_END.split(arguments.need("text", str)), arguments.get("line", int)
        index = min(max(0, 0 if line is None else line - self._coordinates.first_line), len(lines) - 1)
        units = max(0, arguments.need("column", int) - self._coordinates.first_column)
        own = lines[index].encode("utf-16-le", "replace")[: 2 * units].decode("utf-16-le", "ignore")
        return "\n".join([*lines[:index], own]), own
