"""Compiles the text of a watch, a condition or a console's statement, in the scope of a place in the program."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from xero_core.backend.errors import BackendError
from xero_core.backend.pipeline import objects_here
from xero_core.codegen import Generator
from xero_core.codegen.expressions import ENTRY
from xero_core.codegen.foreign import calls_c_with_state
from xero_core.debugger.errors import Refused
from xero_core.debugger.frames import Frames
from xero_core.debugger.machine import Machine
from xero_core.diagnostics.codes import Code
from xero_core.diagnostics.record import Diagnostic
from xero_core.mir import instructions as mir
from xero_core.mir.expression_roots import ExpressionRoots
from xero_core.mir.operands import Pointer, Static
from xero_core.mir.passes.regions import RAW_MEMORY, WITHIN, Region
from xero_core.mir.passes.summaries import Write
from xero_core.mir.spans import CodeSpan
from xero_core.mir.steps import Tracing
from xero_core.mir.type_facts import TypeTable
from xero_core.sema.model import typed
from xero_core.sema.model.symbols import Global, Local, LocalKind
from xero_core.sema.model.types import NONE, Type
from xero_core.sema.model.walk import descendants
from xero_core.sema.semantics import CheckedText, Position, check_text, position_at
from xero_core.syntax import nodes

_MOST_KEPT = 500
_TARGET = "_target"
_OUTSIDE = ("xero.io.", "xero.fs.", "xero.os.", "xero.time.")


class Request(NamedTuple):
    text: str
    is_condition: bool = False
    takes_statements: bool = False
    target: Type | None = None
    """The type of a place to assign the value to."""


class Expression(NamedTuple):
    """Its code takes a frame and the address for its value, or that of its target."""

    code: int
    type: Type
    result_type: Type
    """What its code leaves at that address; `none` if nothing."""
    table: TypeTable
    variables: list[mir.Variable]
    """Those that it names, and that must be alive."""
    writes: list[tuple[mir.Variable | None, Write]]
    """What it may change. A region's root is a top-level variable or captures, unless the variable is given."""
    reaches_outside: bool
    leaves_marks: bool
    """Whether it prints, or calls a function value, whose code may be the program's own and then moves the clock."""
    is_self_contained: bool
    """Whether all that it can make is of use to the program's own code."""

    @property
    def changes_something(self) -> bool:
        return bool(self.writes) or self.reaches_outside


class Expressions:
    def __init__(self, machine: Machine, frames: Frames) -> None:
        self._machine = machine
        self._program = machine.program
        self._frames = frames
        self._known: dict[object, Expression] = {}

    def position_of(self, span: CodeSpan) -> Position:
        return position_at(span.anchor.module, span.now.start, span.anchor.function.signature)

    def compile(self, span: CodeSpan, request: Request) -> Expression:
        """Raises `Refused` with the errors. Code is used again wherever the same text names the same variables."""
        position, function = self.position_of(span), span.anchor.function
        key = request, function, position.unit, *position.scope.visible_locals(position.offset)
        if key not in self._known:
            self._known[key] = self._compile(position, function, request)
            if len(self._known) > _MOST_KEPT:
                del self._known[next(iter(self._known))]
        return self._known[key]

    def _compile(self, position: Position, function: mir.Function, request: Request) -> Expression:
        name = nodes.Name(0, 0, _TARGET)
        target = Local(position.unit, name, name, LocalKind.VARIABLE, request.target) if request.target else None
        checked = _checked(position, request, target).expression
        find = partial(self._variable_for, function)
        named = [find(one.variable) for one in descendants([checked]) if isinstance(one, typed.GlobalUse)]
        census = self._program.mir.types.census
        roots = ExpressionRoots(position.unit, checked, census, find, target)
        options = replace(self._program.options, whole_program=False, tracing=Tracing.EXPRESSION)
        generated = Generator(position.module, options, False, roots).update()
        lowered, own = generated.program, generated.program.types.census
        if own.borrowed_types != census.borrowed_types:
            raise Refused("this borrows a value in a way that the program was not compiled for")
        (code,) = objects_here([generated.expression_part(self._program.generated, roots.variables)])
        try:
            address = self._machine.loaded.link_further(code, ENTRY)
        except BackendError as error:
            raise Refused("this calls a C function that the program's libraries do not have") from error
        instructions = [one for each in lowered.functions for one in mir.walk(each.body)]
        calls_outside = any(isinstance(one, mir.CallForeign) and one.name.startswith(_OUTSIDE) for one in instructions)
        return Expression(
            address,
            roots.expression.resolved_type,
            roots.result_type,
            lowered.types,
            [*roots.variables, *named],
            self._writes(lowered, roots.variables, instructions),
            calls_outside or lowered.reads_raw_memory or any(map(calls_c_with_state, lowered.functions)),
            any(map(_leaves_marks, instructions)),
            own.holdings() == census.holdings() and own.captures_have_release == census.captures_have_release,
        )

    def _variable_for(self, function: mir.Function, symbol: Local | Global) -> mir.Variable:
        if isinstance(symbol, Global):
            if life := self._frames.global_life(symbol):
                return life.variable
            raise Refused(f"`{symbol.name}` does not exist in this run")
        for variable in function.variables:
            if variable.symbol.name_syntax is symbol.name_syntax:
                return variable
        raise Refused(f"`{symbol.name}` is not available here, since this function does not capture it")

    def _writes(
        self, lowered: mir.Program, variables: list[mir.Variable], instructions: list[mir.Instruction]
    ) -> list[tuple[mir.Variable | None, Write]]:
        ((root,),) = lowered.plans
        result, *parameters = root.parameters
        given: dict[object, mir.Variable] = dict(zip(parameters, variables, strict=True))
        writes = [one for one in lowered.summaries.visible_writes[root] if one.region.root not in (result, RAW_MEMORY)]
        # A function value may have code of the program's, which this expression's summaries know nothing of.
        calls = [one for one in instructions if isinstance(one, mir.Call) and one.value]
        running = self._program.mir
        for code in running.functions if calls else ():
            if code.is_library and code.signature:
                writes += [one for one in running.summaries.visible_writes[code] if isinstance(one.region.root, Static)]
        if any(Pointer in map(type, call.function.parameters) for call in calls):
            writes += [Write(Region(one, (WITHIN,), one.type), True) for one in parameters]
        return [(given.get(write.region.root), write) for write in writes]


def _leaves_marks(instruction: mir.Instruction) -> bool:
    is_indirect = isinstance(instruction, mir.Call) and instruction.value is not None
    return is_indirect or isinstance(instruction, mir.Print | mir.PrintText)


def _checked(position: Position, request: Request, target: Local | None) -> CheckedText:
    check = partial(check_text, position, runs_apart=True, further_locals=[target] if target else [])
    checked = check(request.text, request.target, is_condition=request.is_condition)
    if target and not _errors(checked):
        checked = _as_statement(check(f"{{ {_TARGET} = {request.text}\n; 0 }}"))
    elif request.takes_statements and _errors(checked):
        with_value = check(f"{{ {request.text}\n}}")
        statements = _as_statement(check(f"{{ {request.text}\n; 0 }}")) if _errors(with_value) else with_value
        if not _errors(statements) or any(one.code is Code.SYNTAX for one in checked.diagnostics):
            checked = statements
    if errors := _errors(checked):
        raise Refused("\n".join(map(_worded, errors)))
    return checked


def _as_statement(checked: CheckedText) -> CheckedText:
    """Statements are checked as a block with a value, which is then left out."""
    block = checked.expression
    if not isinstance(block, typed.BlockValue):
        return checked
    return checked._replace(expression=typed.BlockValue(block.syntax, NONE, block.statements, None))


def _errors(checked: CheckedText) -> list[Diagnostic]:
    return [one for one in checked.diagnostics if one.is_error]


def _worded(error: Diagnostic) -> str:
    return (
        f"error[{error.code}]: {error.message}"
        + f": {error.label}" * bool(error.label)
        + f"; {error.help}" * bool(error.help)
    )
