"""What a call does besides giving a value, in a form that seldom changes when a body is edited."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from xero_core.diagnostics.codes import Fault
from xero_core.sema.analysis.receivers import implementations
from xero_core.sema.check.units import body_of, query_owner_of
from xero_core.sema.effects import Effects
from xero_core.sema.effects.analysis import EffectAnalysis
from xero_core.sema.effects.hooks import PlainHooks, WaryHooks
from xero_core.sema.model import typed, types
from xero_core.sema.model.modules import Module
from xero_core.sema.model.symbols import Local, Signature
from xero_core.sema.model.walk import descendants

_CHECKS: Final = frozenset(
    (Fault.ASSERTION_FAILED, Fault.PANIC, Fault.UNHANDLED_ERROR, Fault.UNWRAP_ERROR, Fault.UNWRAP_NONE)
)
"""The faults that code is written for. Nobody writes `a[i];` in order to check the index."""


class Conduct(NamedTuple):
    acts: bool
    """Whether it may print, change a top-level variable, check something or reach outside the program."""
    changed: frozenset[int] = frozenset()
    """If it does none of that, the operands that it may change, numbered as in `lent_operands`."""


_ACTING: Final = Conduct(acts=True)
_IDLE: Final = Conduct(acts=False)


class _Acts(Exception):
    """Ends the analysis at the first sign of acting, since the rest of the code cannot undo that."""


class _Analysis(EffectAnalysis):
    def __init__(self, module: Module) -> None:
        super().__init__(module)
        self.hooks = WaryHooks(module)

    def notices_any(self, owned: Iterable[types.Type]) -> bool:
        """Whether it shows that a value of one of the types is copied or released."""
        found = Effects()
        for type in owned:
            self._own(type, found)
        return found.prints

    def _run(self, node: typed.Node, found: Effects) -> None:
        if not isinstance(node, typed.FunctionUse):  # A named function holds no captures.
            super()._run(node, found)
        if found.prints or not _CHECKS.isdisjoint(found.faults):
            raise _Acts

    def _enter(
        self,
        signature: Signature,
        receiver: typed.Expression | None,
        arguments: tuple[typed.Expression, ...],
        found: Effects,
    ) -> None:
        module = signature.function.module
        is_harmless = _calls_back(signature) and _are_harmless(arguments, module)
        EffectAnalysis._enter(_LibraryAnalysis(module) if is_harmless else self, signature, receiver, arguments, found)


class _LibraryAnalysis(_Analysis):
    """For a function of the library whose arguments are harmless, and so are the function values that it calls."""

    def _own(self, type: types.Type, found: Effects) -> None:
        pass

    def _unknown(self, node: typed.Expression, found: Effects) -> None:
        if isinstance(node, typed.ValueCall):
            found.add(self.effects(*node.arguments))
        else:
            super()._unknown(node, found)

    def _enter(
        self,
        signature: Signature,
        receiver: typed.Expression | None,
        arguments: tuple[typed.Expression, ...],
        found: Effects,
    ) -> None:
        module = signature.function.module
        if module.is_library:
            EffectAnalysis._enter(self, signature, receiver, arguments, found)
        else:
            _Analysis(module)._enter(signature, receiver, arguments, found)


def conduct_of(call: typed.Call, caller: Module) -> Conduct:
    if _calls_back(call.signature) and not _are_harmless(call.arguments, caller):
        return _ACTING
    return _summary_of(call.signature, caller)


def _calls_back(signature: Signature) -> bool:
    """Whether it is a function of the library, such as `sort_by_key`, that calls a function that it takes."""
    function = signature.function
    takes_function = any(isinstance(type, types.FunctionType) for type in signature.passed_types)
    return takes_function and function.module.is_library and not function.is_native


def _are_harmless(arguments: tuple[typed.Expression, ...], module: Module) -> bool:
    """Whether each is a function that only gives a value, or else a value that is copied and released unnoticed."""
    hooks = WaryHooks(module)
    for argument in arguments:
        match argument:
            case typed.FunctionUse(signature=signature):
                is_quiet, held = _summary_of(signature, module) == _IDLE, []
            case typed.FunctionLiteral(body=body):
                is_quiet = _conduct_in(body, _Analysis(module)) == _IDLE
                held = captured_types(body)
            case _:
                is_quiet, held = True, [argument.resolved_type]
        if not is_quiet or any(hooks.has_visible_lifetime(types.owning_type(types.value_type(one))) for one in held):
            return False
    return True


def captured_types(body: typed.Body) -> list[types.Type]:
    """Those of the copies that a function literal holds."""
    closure = body.signature.function.closure
    return [local.type for local in closure.copies] if closure else []


def _summary_of(signature: Signature, caller: Module) -> Conduct:
    """The conduct of any call, provided that the arguments of a function that calls back are harmless."""
    function = signature.function
    if function.is_native:
        return _native_conduct(signature)
    keeper = query_owner_of(signature) or function
    question = (signature, caller if function.is_required else function.module)
    return keeper.answer(_conduct, question)


def is_idle(module: Module, expression: typed.Expression) -> bool:
    """Whether nothing comes of evaluating it but its value."""
    # Asking this first is quick, and keeps the unit from depending on the bodies of functions that do something.
    for node in descendants([expression]):
        if isinstance(node, typed.Try):
            return False
        if isinstance(node, typed.Call) and conduct_of(node, module) != _IDLE:
            return False
    try:
        effects = _Analysis(module).effects(expression)
    except _Acts:
        return False
    return effects.is_pure and not effects.jumps


def _native_conduct(signature: Signature) -> Conduct:
    facts = signature.function.native_facts
    if facts.prints or facts.reaches_outside or facts.faults & _CHECKS or signature.name == "@release":
        return _ACTING
    lent = [number for number, one in enumerate(signature.parameters, 1) if isinstance(one, types.ReferenceType)]
    return Conduct(False, frozenset(([0] if signature.receiver else lent) if facts.changes else ()))


def _conduct(question: tuple[Signature, Module]) -> Conduct:
    signature, module = question
    if not signature.function.is_required:
        return _conduct_of_body(signature)
    methods = implementations(signature, module)
    each = [_conduct_of_body(method) for method in methods]
    # The `@release` of a trait value's content reads what the method has changed.
    contents = [types.value_type(method.receiver) for method in methods if method.receiver]
    if not each or _ACTING in each or any(map(PlainHooks(module).has_visible_lifetime, contents)):
        return _ACTING
    return Conduct(False, frozenset([number for one in each for number in one.changed]))


def _conduct_of_body(signature: Signature) -> Conduct:
    if signature.is_generic or signature.function.syntax.body is None or signature.name == "@release":
        return _ACTING
    module = signature.function.module
    return _conduct_in(body_of(signature), _LibraryAnalysis(module) if _calls_back(signature) else _Analysis(module))


def _conduct_in(body: typed.Body, analysis: _Analysis) -> Conduct:
    if analysis.notices_any(body.signature.passed_types):
        return _ACTING
    try:
        written = {location.root for location in analysis.effects(body.block).writes if location.is_shared}
    except _Acts:
        return _ACTING
    if not all(isinstance(root, Local) for root in written):
        return _ACTING
    operands = enumerate((body.receiver, *body.parameters))
    return Conduct(False, frozenset([number for number, local in operands if local in written]))
