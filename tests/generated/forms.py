"""Names the forms of the language that a run has reached, so that a gap in the generator shows."""

import math

from tests.generated.evaluator import unconverted
from tests.generated.interpreter import Interpreter
from tests.generated.memory import JumpError
from tests.generated.shapes import PRELUDE
from xero_core.sema.model import typed, types
from xero_core.sema.resolve.members import payload_types, special_methods

_PRELUDE_LINES = PRELUDE.count("\n")


def _is_a(kind, holds=lambda _: True):
    return lambda node: isinstance(node, kind) and holds(node)


def _of_type(kind, fits):
    return _is_a(kind, lambda node: fits(node.resolved_type))


def _operator(names, fits):
    return _is_a(typed.Call, lambda call: call.signature.name in names and fits(call.receiver.resolved_type))


def _hole(base):
    def has_it(text):
        return any(
            isinstance(one, typed.FormatHole) and one.specifier and one.specifier.base == base for one in text.parts
        )

    return _is_a(typed.FormatString, has_it)


def _is_unsigned(type):
    return type in (types.U8, types.U16, types.U32, types.U64)


def _has_compound_keys(type):
    return types.has_keys(type) and not (type.parts[0] is types.STRING or type.parts[0] in types.NUMERIC_TYPES)


def _holds_itself(use):
    return use.resolved_type in payload_types(use.variant, use.resolved_type)


def _wraps_its_target(assignment):
    target, value = assignment.target, assignment.value
    if not (isinstance(target, typed.LocalUse) and isinstance(value, typed.VariantUse)):
        return False
    return any(isinstance(one, typed.LocalUse) and one.local is target.local for one in value.payloads)


def _gives_its_local(block):
    declared = [one.variable for one in block.statements if isinstance(one, typed.Declaration)]
    return isinstance(value := unconverted(block.value), typed.LocalUse) and value.local in declared


def _is_reference(pattern):
    return isinstance(pattern, typed.BindingPattern) and isinstance(pattern.local.type, types.ReferenceType)


def _has_step(kind):
    return _is_a(typed.Destructuring, lambda statement: any(isinstance(one, kind) for one in statement.steps))


_JUMPS = {typed.Return: "return", typed.Break: "break", typed.Continue: "continue", typed.Try: "?"}
_BUILT_IN_STEPS = {
    "tuple": _is_a(typed.TupleLiteral),
    "struct": _is_a(typed.StructLiteral),
    "variant": _is_a(typed.VariantUse),
    "array": _of_type(typed.ArrayLiteral, types.is_array),
    "fixed array": _of_type(typed.ArrayLiteral, _is_a(types.FixedArrayType)),
    "set": _of_type(typed.ArrayLiteral, types.is_set),
    "map literal": _is_a(typed.MapLiteral),
    "call": _is_a(typed.Call, lambda call: not call.signature.function.is_native),
    "format string": _is_a(typed.FormatString),
}
_EQUALITIES, _ORDERINGS = ("@eq", "@neq"), ("@lt", "@le", "@gt", "@ge")
_OTHERS = {
    "tuple pattern": _is_a(typed.TuplePattern),
    "tuple ordering": _operator(_ORDERINGS, _is_a(types.TupleType)),
    "destructuring declaration": _has_step(typed.Declaration),
    "destructuring assignment": _has_step(typed.Assignment),
    "match value": _is_a(typed.MatchValue),
    "block value": _is_a(typed.BlockValue, lambda block: block.value),
    "block value that moves a local": _is_a(typed.BlockValue, _gives_its_local),
    "loop value": _is_a(typed.LoopValue),
    "guard": _is_a(typed.Match | typed.MatchValue, lambda match: any(arm.guard for arm in match.arms)),
    "? on an option": _is_a(typed.Try, lambda attempt: types.is_option(attempt.operand.resolved_type)),
    "? on a result": _is_a(typed.Try, lambda attempt: types.is_result(attempt.operand.resolved_type)),
    "? that converts its error": _is_a(typed.Try, lambda attempt: isinstance(attempt.error, typed.Conversion)),
    "enum that holds itself": _is_a(typed.VariantUse, _holds_itself),
    "variant that wraps the variable that it replaces": _is_a(typed.Assignment, _wraps_its_target),
    "reference to a payload": _is_a(typed.VariantPattern, lambda pattern: any(map(_is_reference, pattern.payloads))),
    "reference in a for": _is_a(typed.For, lambda loop: _is_reference(loop.item)),
    "for with an index": _is_a(typed.For, lambda loop: loop.position and not types.is_map(loop.subject.resolved_type)),
    "for with a key": _is_a(typed.For, lambda loop: loop.position and types.is_map(loop.subject.resolved_type)),
    "unsigned arithmetic": _operator(("@plus", "@minus", "@star", "@slash", "@shl", "@shr"), _is_unsigned),
    "unsigned range": _of_type(typed.RangeLiteral, lambda type: _is_unsigned(type.element)),
    "derived ==": _operator(_EQUALITIES, _is_a(types.StructType, lambda type: not special_methods(type).equals)),
    "structured key": _of_type(typed.MapLiteral | typed.ArrayLiteral, _has_compound_keys),
    "open slice": _is_a(typed.Slice, lambda slice: slice.runs_to_end),
    "short function": _is_a(typed.FunctionLiteral),
    "debug form": _hole("?"),
    "exponent form": _hole("e"),
}
_PLAIN_FORMS = _BUILT_IN_STEPS | _OTHERS


def _exit_name(jump, form):
    return f"{jump} out of a half-built {form}"


FORMS = [*_PLAIN_FORMS, *[_exit_name(jump, form) for form in _BUILT_IN_STEPS for jump in _JUMPS.values()]]


def forms_reached(module):
    """Those of `FORMS` that a mixed program runs."""
    interpreter = _WatchingInterpreter()
    interpreter.outcome(module)
    return interpreter.forms()


class _WatchingInterpreter(Interpreter):
    """Notes what it runs, and each jump that leaves an expression after one of its operands is complete."""

    def __init__(self):
        super().__init__(math.inf)
        self._reached, self._exits = set(), set()

    def forms(self):
        """Those that it reached after the prelude, which is the same in all programs."""

        def names(forms, unit, node):
            is_counted = not unit.module.is_library and unit.module.source.line_of(unit.start) >= _PRELUDE_LINES
            return [name for name, fits in forms.items() if fits(node)] if is_counted else []

        plain = {name for place in self._reached for name in names(_PLAIN_FORMS, *place)}
        return plain | {_exit_name(jump, name) for jump, *at in self._exits for name in names(_BUILT_IN_STEPS, *at)}

    def execute(self, statement):
        self._reached.add((self.unit, statement))
        super().execute(statement)

    def fits(self, pattern, cell, bindings, holders=()):
        self._reached.add((self.unit, pattern))
        return super().fits(pattern, cell, bindings, holders)

    def value(self, expression):
        self._reached.add((self.unit, expression))
        try:
            return super().value(expression)
        except JumpError as jump:
            if any(operand.syntax.end <= jump.statement.syntax.start for operand in expression.children()):
                self._exits.add((_JUMPS[type(jump.statement)], self.unit, expression))
            raise
