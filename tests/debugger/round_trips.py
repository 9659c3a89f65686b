"""Steps through a program, goes back to random points, and compares what it finds with the way forward.

`python -m tests.debugger` runs it on many programs.
"""

import random
import re
import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.generated.generator import generate
from tests.generated.interpreter import Outcome
from tests.programs.run import FAULT_STATUS, marks
from tests.support.conformance import ROOT, RUNNABLE, case_name
from tests.support.dap_client import Debugger, Failed

_STRETCHES, _STEPS_IN_A_STRETCH, _RETURNS = 3, 40, 4
_FRAMES_READ, _PARTS_READ, _NAMES_EVALUATED = 4, 8, 3
_OWN_PRINT = re.compile(rb"@print|\b(linalg|fs)\b")
"""A format string runs a `@print`, also one of the library's, and the debugger does not."""


class Place(NamedTuple):
    function: str
    path: str
    line: int
    column: int


class Sight(NamedTuple):
    """What the user sees at a stop."""

    places: list
    variables: list
    """Those of the innermost frames, and then the globals."""


def _can_be_launched(case):
    """`launch` takes its input as text, and fails for a C function that does not exist."""
    given = case / "expected.in" if case.is_dir() else case.with_suffix(".in")
    stdin = given.read_bytes() if given.exists() else b""
    return stdin.decode(errors="replace").encode() == stdin and case.stem != "rule_undefined_symbol"


CASES = [case_name(case) for case in RUNNABLE if _can_be_launched(case)]


def check_case(name, seed=0):
    """A conformance program, such as `core/run/hello.xe`."""
    case = ROOT / name
    with TemporaryDirectory() as folder:
        copy = Path(folder, case.name)
        if case.is_dir():
            shutil.copytree(case, copy)
            program = copy if (copy / "xero.project.toml").exists() else copy / "main.xe"
            printed, status, fault = case / "expected.out", 0, None
        else:
            program, printed = shutil.copy(case, copy), case.with_suffix(".out")
            fault = next(iter(marks(case, "fault")), None)
            status = FAULT_STATUS if fault else next((int(value) for _, value in marks(case, "exit")), 0)
        given = printed.with_suffix(".in")
        stdin = given.read_bytes().decode() if given.exists() else ""
        _check(program, stdin, Outcome(printed.read_bytes().decode(errors="replace"), status, fault), seed)


def check_generated(family, seed):
    generated = generate(family, seed)
    with TemporaryDirectory() as folder:
        Path(folder, "main.xe").write_bytes(generated.text.encode())
        _check(Path(folder, "main.xe"), "", generated.expected, seed)


def _check(program, stdin, expected, seed):
    has_own_print = any(_OWN_PRINT.search(file.read_bytes()) for file in Path(program).parent.rglob("*.xe"))
    with Debugger() as debugger:
        debugger.ask("launch", program=str(program), stdin=stdin, stopOnEntry=True)
        _Trip(debugger, random.Random(seed), expected, has_own_print).make()


class _Trip:
    def __init__(self, debugger, chance, expected, has_own_print):
        self._debugger, self._chance, self._expected = debugger, chance, expected
        self._has_own_print = has_own_print

    def make(self):
        """A program's very end cannot be gone back from, so the way back is tried after each few steps."""
        event = self._move("configurationDone")
        for _ in range(_STRETCHES):
            if event["event"] == "stopped" and event["reason"] != "exception":
                event = self._walk()
            if event.get("reason") == "step" and self._expected.status is not None:
                event = self._skip_ahead()
        if self._expected.status is not None:
            self._finish(event)

    def _walk(self):
        sights = [self._look()]
        for _ in range(_STEPS_IN_A_STRETCH):
            if self._chance.random() < _RETURNS / (len(sights) + 10) / 2:
                self._compare_expressions(sights[-1])
            if len(sights) > 1 and self._chance.random() < _RETURNS / (len(sights) + 10):
                self._go_back_and_return(sights)
            if (event := self._move("stepIn")).get("reason") != "step":
                break
            sights.append(self._look())
        return event

    def _go_back_and_return(self, sights):
        debugger, printed, now = self._debugger, self._debugger.output(), len(sights) - 1
        if "starts anew" in debugger.output("console"):
            return
        target = self._chance.randrange(now)
        if self._chance.random() < 0.5 and self._is_found_by_breakpoint(sights[target].places[0], sights):
            self._break_at(sights[target].places[0])
            for _ in [one for one in sights[target:now] if one.places[0] == sights[target].places[0]]:
                assert self._move("reverseContinue")["reason"] == "breakpoint"
            self._break_at(sights[target].places[0], is_set=False)
        else:
            target = _step_before(sights, now)
            if target is None:
                return
            self._move("stepBack")
        for index in range(target, now + 1):
            assert (found := self._look()) == sights[index], f"{now - index} steps back: {found} != {sights[index]}"
            if index < now:
                assert self._move("stepIn")["reason"] == "step"
        assert debugger.output() == printed

    def _is_found_by_breakpoint(self, place, sights):
        """Only a line's first statement is, and one place may be in several specialisations."""
        text = Path(place.path).read_bytes().decode("utf-8-sig").replace("\r\n", "\n").split("\n")[place.line - 1]
        same = [one.places[0] for one in sights if one.places[0][1:] == place[1:]]
        return not text[: place.column - 1].strip() and set(same) == {place}

    def _skip_ahead(self):
        """To a line a little further down, if the program gets there."""
        place = self._look().places[0]
        place = place._replace(line=place.line + self._chance.randrange(20))
        self._break_at(place, hitCondition=str(self._chance.choice((1, 1, 1, 2, 5))))
        event = self._move("continue")
        if event["event"] == "stopped":
            self._break_at(place, is_set=False)
        return event

    def _finish(self, event):
        debugger, expected = self._debugger, self._expected
        if event["event"] == "stopped" and event["reason"] != "exception":
            event = self._move("continue")
        assert (event.get("reason") == "exception") == bool(expected.fault), event
        if expected.fault:
            line, code = expected.fault
            assert debugger.ask("exceptionInfo", threadId=1)["exceptionId"] == code
            sight = self._look()
            assert code == "stack-overflow" or sight.places[0].line == line, sight
            self._move("stepBack")
            self._look()
            assert self._move("continue")["reason"] == "exception"
            assert code == "stack-overflow" or self._look() == sight
            event = self._move("continue")
        assert (event.get("exitCode"), debugger.output()) == (expected.status, expected.stdout)

    def _compare_expressions(self, sight):
        own, top_level = sight.variables[0], sight.variables[-1]
        variables = {name: shown for name, shown in (top_level | own).items() if not shown[1].endswith("...")}
        for name in self._chance.sample(sorted(variables), min(_NAMES_EVALUATED, len(variables))):
            type, value, _ = variables[name]
            if "<stale view>" in value or (name not in own and not self._is_in_scope(name)):
                continue
            result = self._debugger.evaluated(f"({name})")
            assert (result["type"], result["result"]) == (type, value), (name, result, value, sight.places)
            if not self._has_own_print:
                quoted = '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'
                assert (text := self._debugger.evaluate(f'f"{{{name}:?}}"')) == quoted, (name, text, sight.places)
        assert self._look() == sight

    def _is_in_scope(self, name):
        """A top-level variable may be another module's, or be declared below this function."""
        with suppress(Failed):
            return self._debugger.ask("dataBreakpointInfo", name=name)["dataId"] is not None

    def _look(self):
        debugger = self._debugger
        frames = debugger.frames(levels=50)
        scopes = [debugger.ask("scopes", frameId=frame["id"])["scopes"] for frame in frames[:_FRAMES_READ]]
        wanted = [*[own for own, _ in scopes], *[top_level for _, top_level in scopes[:1]]]
        places = [Place(one["name"], one["source"]["path"], one["line"], one["column"]) for one in frames]
        sight = Sight(places, [self._variables(scope, scope is wanted[0]) for scope in wanted])
        assert places
        assert "<unreadable>" not in str(sight), sight
        assert self._expected.stdout.startswith(debugger.output()) or self._expected.status is None
        return sight

    def _variables(self, scope, with_parts):
        def parts_of(variable):
            is_read = with_parts and variable["variablesReference"]
            parts = self._debugger.children(variable, count=_PARTS_READ) if is_read else {}
            return {name: part["value"] for name, part in parts.items()}

        return {
            name: (one["type"], one["value"], parts_of(one)) for name, one in self._debugger.children(scope).items()
        }

    def _break_at(self, place, is_set=True, **details):
        breakpoints = [{"line": place.line, **details}] * is_set
        self._debugger.ask("setBreakpoints", source={"path": place.path}, breakpoints=breakpoints)

    def _move(self, command):
        self._debugger.ask(command, threadId=1)
        return self._debugger.wait_for("stopped", "exited")


def _step_before(sights, now):
    """Where `stepBack` must lead. None where the frames alone do not tell, as between two calls in one statement."""
    here = sights[now].places
    earlier = next((index for index in range(now - 1, -1, -1) if len(sights[index].places) <= len(here)), None)
    if earlier is None:
        return None
    there = sights[earlier].places
    is_same_call = there[1:] == here[1:] and there[0].function == here[0].function and there[0].line < here[0].line
    return earlier if is_same_call or len(there) == len(here) - 1 else None
