"""Takes out of a program the statements that would end it early."""

from tests.generated.interpreter import Interpreter
from tests.generated.listing import fallback
from tests.generated.memory import FaultError, StopError


class StaleRunError(Exception):
    """A statement that was left halfway may have caused what happened next, so the run must start again."""


class PruningInterpreter(Interpreter):
    """Where the program stops, it replaces the innermost line that has a fallback, and goes on as if without it.

    So one run finds most of such lines, but its outcome counts only if it `pruned` none.
    """

    def __init__(self, lines, stays, budget, most_rounds):
        super().__init__(budget, most_rounds)
        self.lines = lines
        self.stays = stays
        """Given a `StopError`, whether the program may end with it."""
        self.pruned = set()
        self.stop = None
        """What ended the run early."""

    def run(self, module):
        try:
            return super().run(module)
        except StopError as stop:
            self.stop = stop
            raise

    def execute(self, statement):
        if self.pruned and self.line_of(statement) in self.pruned:
            return
        frame, scopes, calls = (self.locals, self.unit), len(self.cleanups), len(self.calls)
        try:
            super().execute(statement)
        except StopError as stop:
            if self.pruned and isinstance(stop, FaultError) and stop.code == "changed-while-borrowed":
                raise StaleRunError from stop
            self.locals, self.unit = frame
            line = self.line_of(statement)
            simpler = fallback(self.lines[line - 1]) if line and self._starts_its_line(statement) else None
            if simpler is None or self.stays(stop):
                raise
            self.lines[line - 1] = simpler
            self.pruned.add(line)
            self.ahead.clear()
            del self.cleanups[scopes:], self.calls[calls:]
            if simpler:
                raise StaleRunError from stop

    def _starts_its_line(self, statement):
        text, start = self.unit.module.source.text, self.unit.start + statement.syntax.start
        return not text[text.rfind("\n", 0, start) + 1 : start].strip()
