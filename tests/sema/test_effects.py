"""The model of effects, held to the checks that lowering emits and to the order in which it evaluates."""

from collections import defaultdict
from itertools import count
from pathlib import Path

import pytest

from xero_core.bulk_work import bulk_work
from xero_core.diagnostics.codes import Fault
from xero_core.mir import instructions as mir
from xero_core.mir import lower_program
from xero_core.mir.lower import expressions, places, statements
from xero_core.mir.lower.builder import Builder
from xero_core.sema.check import check_unit
from xero_core.sema.effects.analysis import EffectAnalysis
from xero_core.sema.effects.order import jumps_out_of, operands_in_order
from xero_core.sema.model import typed
from xero_core.sema.model.walk import descendants
from xero_core.source import Source
from xero_core.workspace import Workspace

PROGRAMS = Path(__file__).parents[1] / "programs"
RARE_FORMS = """
    fn part(a: array[=i32=]&) -> arrayview[=i32=] { return a[0..2]; }
    a := [1, 2, 3]; v := a[0..2]; s := "abc"; w := s[0..2]; r := 0..2; m: map[=string, array[=i32=]=];
    println(a.@pick(1)); println(v.@pick(1)); println(a.@pick(r)); println(m.@pick("k")); println(a[r].len());
    println(part(&a)); println(part(&a)[0]); println(-v); println(v.to_array()); println(w == "ab");
    println(f"{w}"); println(string(v)); println(w is "ab"); println(m.has(w)); println(m[w]);
    match (w) { "ab" => {} _ => {} }
    for (x in part(&a)) println(x);
    v = 1; v = [1]; a[0..1] = [2, 3]; a += [1]; s += w; s = s + "d"; m["k"] = a; m["k"] += a;
    m.remove("k"); m.clear(); s.clear(); a.@release(); s.@release();
    fn n() -> i32 { return 0; }
    a.insert(value = n(), index = n()); a[n()] = n(); a[n()] += n(); println(n()..n()..n(), a[n()..n()]);
"""


ARMS = typed.Arm | typed.ValueArm


class Recording:
    """What lowering emits for each typed node and each function: faults, and the functions that it calls."""

    def __init__(self, monkeypatch):
        self.emitted = defaultdict(set)
        self.begun = {}
        self._clock = count(1)
        self._open = []
        emit = Builder.emit

        def recording_emit(builder, instruction):
            if failure := getattr(instruction, "failure", None):
                found = [failure.fault]
            elif isinstance(instruction, mir.Call):
                found = [instruction.function]
            else:
                # The model counts a `@release` where the value is made, not at each jump that may end its life.
                found = [] if isinstance(instruction, mir.Release) else getattr(instruction, "hooks", [])
            for owner in (builder.function, *self._open):
                self.emitted[owner].update(found)
            return emit(builder, instruction)

        monkeypatch.setattr(Builder, "emit", recording_emit)
        monkeypatch.setattr(expressions, "lower", self._noting(expressions.lower))
        monkeypatch.setattr(statements, "lower_statement", self._noting(statements.lower_statement))
        monkeypatch.setattr(places, "plan", self._timing(places.plan))

    def faults_by_node(self):
        for node in [owner for owner in self.emitted if isinstance(owner, typed.BaseNode)]:
            # Lowering makes some nodes of its own, for operands that it has evaluated already.
            if all(type(part).__module__ == typed.__name__ for part in descendants([node])):
                reached = list(self.emitted[node])
                for one in reached:
                    reached += self.emitted.get(one, set()).difference(reached)
                yield node, {one for one in reached if isinstance(one, Fault)}

    def operand_times(self):
        """For each node, when lowering first came to each operand, or to anything inside it."""
        times = {}

        def first_time(node):
            if node not in times:
                # The arms without a guard run no code to be chosen, so their bodies are placed after all the guards.
                operands = sorted(operands_in_order(node), key=lambda one: isinstance(one, ARMS) and not one.guard)
                times[node] = [time for one in operands if (time := first_time(one)) is not None]
            return min([*times[node], *filter(None, [self.begun.get(node)])], default=None)

        for node in self.begun:
            first_time(node)
        return times

    def _timing(self, lower):
        def timing(builder, node, *rest, **options):
            self.begun.setdefault(node, next(self._clock))
            return lower(builder, node, *rest, **options)

        return timing

    def _noting(self, lower):
        def noting(builder, node, *rest, **options):
            self._open.append(node)
            result = lower(builder, node, *rest, **options)
            self._open.pop()
            return result

        return self._timing(noting)


@bulk_work()
def check_model(text, monkeypatch):
    """Gives the faults that it saw."""
    workspace = Workspace()
    workspace.open(Source("main.xe", text))
    program = workspace.program("main.xe")
    assert not program.errors
    with monkeypatch.context() as patch:
        recording = Recording(patch)
        lower_program(program.entry)
    analysis, seen = EffectAnalysis(program.entry), set()
    for node, faults in recording.faults_by_node():
        assert faults <= analysis.effects(node).faults, text
        seen |= faults
    for node, times in recording.operand_times().items():
        assert times == sorted(times), (type(node), text[:80], node.syntax)
    return seen


def texts_of(kind):
    return [path.read_text(encoding="utf-8-sig") for path in sorted(PROGRAMS.glob(f"*/{kind}/*.xe"))]


@pytest.mark.plain_form
def test_the_model_has_every_fault_of_the_programs_that_fail(monkeypatch):
    seen = set().union(*[check_model(text, monkeypatch) for text in texts_of("fault")])
    assert {Fault.STALE_VIEW, Fault.SLICE_STEP, Fault.CHANGED_WHILE_BORROWED, Fault.UNSET_FUNCTION} <= seen


@pytest.mark.plain_form
def test_the_model_has_every_fault_of_the_programs_that_run(monkeypatch):
    assert Fault.LENGTH_OVERFLOW in set().union(*[check_model(text, monkeypatch) for text in texts_of("run")])


@pytest.mark.plain_form
def test_the_model_has_every_fault_of_rare_forms(monkeypatch):
    assert {Fault.STALE_VIEW, Fault.SLICE_STEP, Fault.MISSING_KEY} <= check_model(RARE_FORMS, monkeypatch)


def statements_of(body):
    workspace = Workspace()
    workspace.open(Source("main.xe", f"fn f(c: bool) {{ while (c) {{ {body} }} }}"))
    [function] = check_unit(workspace.module("main.xe").units[0]).roots
    return function.block.statements[0].body.statements


def kinds_of_jumps(roots):
    return [type(jump) for jump, _ in jumps_out_of(roots)]


def test_a_jump_does_not_leave_its_own_loop_or_function():
    roots = statements_of("for (i in 0..2) { if (c) break; return; } g := fn () { return; }; continue;")
    assert set(kinds_of_jumps(roots)) == {typed.Continue, typed.Return}
    assert kinds_of_jumps(roots[1:2]) == []


@pytest.mark.plain_form
def test_jumps_are_found_inside_expressions_and_a_loops_condition():
    """No source gives such a tree, so the test puts the jump there."""
    loop, jump = statements_of("while (c && c) {} break;")
    loop.condition.right = jump
    assert kinds_of_jumps([loop]) == kinds_of_jumps([loop.condition]) == [typed.Break]
