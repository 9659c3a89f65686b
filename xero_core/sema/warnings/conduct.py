"""What a call does besides giving a value, in a form that seldom changes when a body is edited."""

from typing import NamedTuple

from xero_core.diagnostics.codes import Fault
from xero_core.sema.analysis.receivers import implementations
from xero_core.sema.check.units import body_of, query_owner_of
from xero_core.sema.effects import Effects
from xero_core.sema.effects.analysis import EffectAnalysis
from xero_core.sema.effects.hooks import WaryHooks
from xero_core.sema.model import typed, types
from xero_core.sema.model.modules import Module
from xero_core.sema.model.symbols import Local, Signature
from xero_core.sema.model.walk import descendants

_CHECKS = frozenset((Fault.ASSERTION_FAILED, Fault.PANIC, Fault.UNHANDLED_ERROR, Fault.UNWRAP_ERROR, Fault.UNWRAP_NONE))
"""The faults that code is written for. Nobody writes `a[i];` in order to check the index."""


class Conduct(NamedTuple):
    acts: bool
    """Whether it may print, change a top-level variable, check something or reach outside the program."""
    changed: frozenset[int] = frozenset()
    """If it does none of that, the operands that it may change, numbered as in `lent_operands`."""


_ACTING = Conduct(acts=True)
_IDLE = Conduct(acts=False)


class _Acts(Exception):
    """Ends the analysis at the first sign of acting, since the rest of the code cannot undo that."""


class _Analysis(EffectAnalysis):
    def __init__(self, module: Module) -> None:
        super().__init__(module)
        self.hooks = WaryHooks(module)

    def _run(self, node: typed.Node, found: Effects) -> None:
        super()._run(node, found)
        if found.prints or not _CHECKS.isdisjoint(found.faults):
            raise _Acts


def conduct_of(signature: Signature, caller: Module) -> Conduct:
    function = signature.function
    if function.is_native:
        return _native_conduct(signature)
    keeper = query_owner_of(signature) or function
    question = (signature, caller if function.is_required else function.module)
    return keeper.query((_conduct, *question), _conduct, question).get()


def is_idle(module: Module, expression: typed.Expression) -> bool:
    """Whether nothing comes of evaluating it but its value."""
    if isinstance(expression, typed.FunctionUse):
        return True
    # Asking this first is quick, and keeps the unit from depending on the bodies of functions that do something.
    for node in descendants([expression]):
        if isinstance(node, typed.Try):
            return False
        if isinstance(node, typed.Call) and conduct_of(node.signature, module) != _IDLE:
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
    each = [_conduct_of_body(method) for method in implementations(signature, module)]
    if not each or _ACTING in each:
        return _ACTING
    return Conduct(False, frozenset([number for one in each for number in one.changed]))


def _conduct_of_body(signature: Signature) -> Conduct:
    if signature.is_generic or signature.function.syntax.body is None or signature.name == "@release":
        return _ACTING
    body, analysis = body_of(signature), _Analysis(signature.function.module)
    if any(map(analysis.hooks.has_visible_lifetime, signature.passed_types)):
        return _ACTING
    try:
        written = {location.root for location in analysis.effects(body.block).writes if location.is_shared}
    except _Acts:
        return _ACTING
    if not all(isinstance(root, Local) for root in written):
        return _ACTING
    operands = enumerate((body.receiver, *body.parameters))
    return Conduct(False, frozenset([number for number, local in operands if local in written]))
