"""MIR as text for people to read, as `xero ir --mir` prints it. `docs/code-generation.md` has an example.

A register is `%1`, a slot without a name `$1`, a pointer without a name `&1`, and a label `L1`.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import assert_never

from xero_core.mir import instructions as mir
from xero_core.mir.operands import Constant, Operand, PartOf, Pointer, Referent, Register, Slot, Static, Storage
from xero_core.mir.type_facts import TypeTable


def program_text(program: mir.Program) -> str:
    return "\n\n".join([_FunctionText(function, program.types).text() for function in program.functions]) + "\n"


class _FunctionText:
    def __init__(self, function: mir.Function, types: TypeTable) -> None:
        self._function = function
        self._types = types
        self._names: dict[object, str] = {}
        self._counts = Counter[str]()
        self._shown = _worth_showing(function.body)

    def text(self) -> str:
        function = self._function
        parameters = ", ".join(map(self._parameter, [*function.parameters, *function.flags]))
        result = f" -> {self._parameter(function.result)}" if function.result else ""
        return "\n".join([f"fn {function.full_name}({parameters}){result} {{", *self._lines(function.body, ""), "}"])

    def _parameter(self, parameter: Slot | Pointer) -> str:
        is_lent = isinstance(parameter, Slot) and parameter.is_lent
        mark = "&" if isinstance(parameter, Pointer) else ""
        return f"{'lent ' if is_lent else ''}{self._operand(parameter)}: {parameter.type}{mark}"

    def _lines(self, body: list[mir.Instruction], margin: str) -> Iterator[str]:
        for instruction in filter(self._shown.__contains__, body):
            indent = "  " if isinstance(instruction, mir.Label) else "    "
            yield f"{margin}{indent}{self._instruction(instruction)}"
            if isinstance(instruction, mir.Loop):
                yield from self._lines(instruction.body, f"{margin}    ")
                yield f"{margin}    }}"

    def _instruction(self, it: mir.Instruction) -> str:
        show, listed = self._operand, self._listed
        match it:
            case mir.Load():
                return f"{show(it.result)} = load {show(it.source)}"
            case mir.Store():
                return f"{show(it.target)} = store {show(it.value)}"
            case mir.Compute():
                conversion = f" to {it.result.type}" if it.operation == mir.Primitive.CONVERT else ""
                return f"{show(it.result)} = {it.operation}({listed(it.operands)}){conversion}{_hooks(it.hooks)}"
            case mir.Locate():
                check = f" or fault {it.failure.fault}" if it.failure else ""
                return f"{show(it.result)} = locate {show(it.sequence)}[{show(it.index)}]{check}"
            case mir.Dereference():
                return f"{show(it.result)} = dereference {show(it.pointer)}[{show(it.index)}]"
            case mir.Alias():
                return f"{show(it.name)} = alias {show(it.place)}"
            case mir.Point():
                return f"{show(it.target)} = point {show(it.place)}"
            case mir.Check():
                values = f"({listed(it.values)})" if it.values else ""
                return f"check {show(it.condition)} or fault {it.failure.fault}{values}"
            case mir.Zero():
                return f"{show(it.target)} = {'blank' if it.is_blank else 'zero'}"
            case mir.Move():
                return f"{show(it.target)} = move {show(it.source)}"
            case mir.Copy():
                return f"{show(it.target)} = copy {show(it.source)}{_hooks(it.hooks)}"
            case mir.Snapshot():
                return f"{show(it.target)} = snapshot {show(it.source)}"
            case mir.Release():
                return f"release {'snapshot ' if it.is_snapshot else ''}{show(it.place)}{_hooks(it.hooks)}"
            case mir.Borrow():
                return f"borrow {show(it.sequence)}"
            case mir.EndBorrow():
                return f"end borrow {show(it.borrow.sequence)}"
            case mir.CheckUnborrowed():
                return f"check unborrowed {show(it.sequence)}"
            case mir.Change():
                return f"change {show(it.sequence)} by {it.operation}({listed(it.operands)})"
            case mir.MakeView():
                return f"{show(it.target)} = view {show(it.owner)} from {show(it.offset)} length {show(it.length)}"
            case mir.Window():
                return f"{show(it.target)} = window {show(it.view)}"
            case mir.NewEnvironment():
                return f"{show(it.result)} = new captures"
            case mir.MakeFunction():
                captures = f" with {show(it.environment)}" if it.environment else ""
                return f"{show(it.target)} = function {it.code.full_name if it.code else 'none'}{captures}"
            case mir.Print():
                return f"print {'debug form of ' * it.is_debug_form}{show(it.value)}{_hooks(it.hooks)}"
            case mir.PrintText():
                return f"print {_constant(it.text)}"
            case mir.PrintMark():
                return "begin recording" if it.is_start else "end recording"
            case mir.Step():
                return "step"
            case mir.BeginLife():
                return f"show {show(it.place)}"
            case mir.EndLife():
                return f"hide {it.variable.symbol.name}"
            case mir.Call():
                result = f"{show(it.result)} = " if it.result else ""
                callee = f"value {show(it.value)}" if it.value else it.function.full_name
                return f"{result}{'last ' if it.is_last else ''}call {callee}({listed((*it.arguments, *it.flags))})"
            case mir.CallForeign():
                result = f"{show(it.result)} = " if it.result else ""
                return f"{result}call foreign {it.name}({listed(it.arguments)})"
            case mir.Label():
                return f"{self._numbered(it, 'L')}:"
            case mir.Jump():
                return f"jump {self._numbered(it.label, 'L')}"
            case mir.JumpUnless():
                return f"jump {self._numbered(it.label, 'L')} unless {show(it.condition)}"
            case mir.Loop():
                return "loop {"
            case _:
                assert_never(it)

    def _operand(self, operand: Operand) -> str:
        match operand:
            case Register():
                return self._numbered(operand, "%")
            case Constant():
                return _constant(operand.value)
            case Slot() | Pointer() if not operand.name:
                return self._numbered(operand, "$" if isinstance(operand, Slot) else "&")
            case Static() if operand.storage is Storage.LITERAL:
                return _constant(operand.value)
            case Slot() | Pointer() | Static():
                return self._named(operand)
            case PartOf():
                return self._part(operand.whole, operand.index)
            case Referent():
                return f"(*{self._part(operand.holder, operand.index)})"
            case _:
                assert_never(operand)

    def _listed(self, operands: Iterable[Operand]) -> str:
        return ", ".join(map(self._operand, operands))

    def _part(self, whole: Operand, index: int) -> str:
        return f"{self._operand(whole)}.{self._types.layout(whole.type).parts[index].name}"

    def _numbered(self, thing: object, prefix: str) -> str:
        if thing not in self._names:
            self._counts[prefix] += 1
            self._names[thing] = f"{prefix}{self._counts[prefix]}"
        return self._names[thing]

    def _named(self, variable: Slot | Pointer | Static) -> str:
        """Its own name. A second variable named `x` is `x'2`."""
        return self._numbered(variable, f"{variable.name}'").removesuffix("'1")


def _worth_showing(body: list[mir.Instruction]) -> set[mir.Instruction]:
    """All but the code that nothing reaches, the jumps that lead to the next line, and the labels left unused."""
    reached: list[mir.Instruction | None] = []
    targets: set[mir.Instruction] = set()
    _reach(body, reached, targets)
    shown: set[mir.Instruction] = set()
    next_labels: set[mir.Instruction] = set()
    for instruction in reversed(reached):
        if instruction is None:
            next_labels.clear()
        elif isinstance(instruction, mir.Label):
            next_labels.add(instruction)
        elif not (isinstance(instruction, mir.Jump) and instruction.label in next_labels):
            shown.add(instruction)
            next_labels.clear()
    return shown | {jump.label for jump in shown if isinstance(jump, mir.Jump | mir.JumpUnless)}


def _reach(body: list[mir.Instruction], reached: list[mir.Instruction | None], targets: set[mir.Instruction]) -> None:
    """Add to `reached` the instructions that can run, in order, with a None at the end of each loop."""
    is_reached = True
    for instruction in body:
        is_reached |= instruction in targets
        if is_reached:
            reached.append(instruction)
            if isinstance(instruction, mir.Jump | mir.JumpUnless):
                targets.add(instruction.label)
            elif isinstance(instruction, mir.Loop):
                _reach(instruction.body, reached, targets)
                reached.append(None)
            is_reached = not isinstance(instruction, mir.Jump | mir.Loop)


def _constant(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def _hooks(hooks: tuple[mir.Function, ...]) -> str:
    names = [hook.full_name or "the release of captures" for hook in hooks]
    return f", which may run {', '.join(names)}" if names else ""
