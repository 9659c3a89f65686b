"""Works out the `Effects` of typed code, following its calls. Where it cannot tell, it assumes the worst."""

from collections.abc import Iterable
from typing import Final, assert_never

from xero_core.diagnostics.codes import Fault
from xero_core.sema.check import check_unit
from xero_core.sema.check.units import body_of
from xero_core.sema.constants.constant_folding import is_scalar
from xero_core.sema.effects import Effects, Location, Part
from xero_core.sema.effects.faults import faults_of
from xero_core.sema.effects.hooks import Hooks
from xero_core.sema.effects.order import Flow, flow_of, jumps_out_of, operands_in_order
from xero_core.sema.model import typed, types
from xero_core.sema.model.modules import Module
from xero_core.sema.model.operator_names import ORDERINGS
from xero_core.sema.model.places import PARTS, PlaceKind, is_place, is_reference, lenders_of, referent_of
from xero_core.sema.model.symbols import Global, Local, Signature
from xero_core.sema.model.typed import ConversionKind
from xero_core.sema.model.walk import descendants
from xero_core.sema.resolve.members import ordering_methods

_MOST_BODIES: Final = 100


class EffectAnalysis:
    """Gives the effects of a module's code. It remembers its answers, so make a new one after an edit or trial."""

    def __init__(self, module: Module) -> None:
        self.hooks = Hooks(module)
        self._known: dict[typed.Node, Effects] = {}
        self._locations: dict[typed.Expression, set[Location]] = {}
        self._initializers: dict[Local | Global, typed.Expression | None] = {}
        self._bodies: dict[Signature, Effects] = {}
        self._entered: list[Signature] = []

    def effects(self, *roots: typed.Node) -> Effects:
        total = Effects()
        for root in roots:
            if root not in self._known:
                self._known[root] = Effects()
                self._run(root, self._known[root])
            total.add(self._known[root])
        return total

    def effects_of_finding(self, place: typed.Expression) -> Effects:
        """The effects of evaluating a place's indices, or the temporary that it is in, without looking it up."""
        return self.effects(*_operands_of_finding(place))

    def locations(self, value: typed.Expression) -> set[Location]:
        """What a place or view may stand for; nothing for a temporary or a constant."""
        if value not in self._locations:
            self._locations[value] = self._locate(value)
        return self._locations[value]

    def locations_of(self, variable: Local | Global) -> set[Location]:
        if isinstance(variable, Local) and variable.subject:
            return {Location(variable), *(whole.extended(Part.ANY) for whole in self.locations(variable.subject))}
        initializer = self._alias_initializer(variable)
        return {Location(variable), *(self.locations(initializer) if initializer else ())}

    def _locate(self, value: typed.Expression) -> set[Location]:
        match value:
            case typed.LocalUse():
                return self.locations_of(value.local)
            case typed.GlobalUse():
                return self.locations_of(value.variable)
            case typed.ConstantUse():
                return set()
            case typed.Borrow():
                return self.locations(value.place)
            case typed.FieldAccess():
                return {base.extended(value.field) for base in self.locations(value.base)}
            case typed.Element() | typed.Entry():
                return {base.extended(Part.ELEMENT) for base in self.locations(value.base)}
            case typed.Pointee():
                return {Location(None)}
            case typed.Unresolved(parts=(base, *_)):
                return {location.extended(Part.ANY) for location in self.locations(base)}
        if isinstance(value, PlaceKind):
            assert_never(value)
        if not types.is_view(value.resolved_type):
            return set()
        lent = {location for lender in lenders_of(value) for location in self.locations(lender)}
        return lent if isinstance(value, typed.Slice) else {location.extended(Part.ANY) for location in lent}

    def _alias_initializer(self, variable: Local | Global) -> typed.Expression | None:
        if isinstance(variable, Local):
            return variable.initializer if types.is_reference_or_view(variable.type) else None
        if variable not in self._initializers:
            for node in descendants(check_unit(variable.unit).roots):
                if isinstance(node, typed.Declaration):
                    self._note_initializer(node)
        return self._initializers.setdefault(variable, None)

    def _note_initializer(self, declaration: typed.Declaration) -> None:
        self._initializers[declaration.variable] = (
            declaration.initializer if types.is_reference_or_view(declaration.type) else None
        )

    def _run(self, node: typed.Node, found: Effects) -> None:
        found.faults.update(faults_of(node))
        found.jumps |= flow_of(node) in (Flow.LOOP_JUMP, Flow.FUNCTION_JUMP, Flow.POSSIBLE_RETURN)
        match node:
            case typed.FunctionLiteral(body=body) | typed.FunctionDeclaration(body=body):
                closure = body.signature.function.closure
                for local in closure.copies if closure else ():
                    found.reads |= self.locations_of(local)
                    self._own(types.owning_type(types.value_type(local.type)), found)
            case typed.Call():
                self._call(node, found)
            case typed.ValueCall() | typed.UnresolvedCall() | typed.Unresolved():
                self._unknown(node, found)
            case typed.Borrow():
                self._look_at(node.place, found)
            case typed.LoopValue():
                jumps = found.jumps or any(jumps_out_of([node]))
                self._note(node, found)
                self._run(node.body, found)
                found.jumps = jumps  # Its own `break`s only give it its value.
            case typed.BaseExpression() if is_place(node) or isinstance(node, typed.Slice):
                self._look_at(node, found)
                self._own(node.resolved_type, found)
            case typed.Assignment():
                self._run(node.value, found)
                self._look_at(node.target, found)
                self._own(types.owning_type(node.target.resolved_type), found)
                self._change(node.target, found)
                if node.store is typed.Store.USER:
                    self._lend_to_unknown([node.value], found)
                elif node.store is typed.Store.INSERT and isinstance(node.target, typed.Entry):
                    self._change(node.target.base, found)
            case typed.FormatHole(value=value) | typed.Conversion(kind=ConversionKind.PRINTED, operand=value):
                found.calls = True
                self._run(value, found)
                self._run_hooks(value, found, is_printed=True)
            case typed.Conversion(kind=ConversionKind.USER, signature=Signature() as cast):
                self._look_at(node.operand, found)
                self._enter(cast, node.operand, (), found)
            case _:
                self._note(node, found)
                for operand in operands_in_order(node):
                    self._run(operand, found)

    def _note(self, node: typed.Node, found: Effects) -> None:
        """Add what a node does by itself, apart from its operands."""
        match node:
            case typed.BindingPattern(local=local) | typed.TypePattern(local=Local() as local):
                self._own(local.type, found)
            case typed.Try(error=typed.BaseExpression() as error):
                self._run(error, found)
            case typed.Declaration():
                self._own(node.type, found)
                self._note_initializer(node)
                found.writes.update([Location(node.variable)] if isinstance(node.variable, Global) else [])
            case typed.BaseExpression():
                found.calls |= isinstance(node, typed.Conversion) and node.kind is ConversionKind.VIEW_TO_OWNED
                self._own(node.resolved_type, found)

    def _look_at(self, value: typed.Expression, found: Effects, *steps: Part) -> None:
        """Add the effects of using a place without copying it."""
        found.reads |= {location.extended(*steps) for location in self.locations(value)}
        part = referent_of(value)
        while isinstance(part, PARTS):
            if not isinstance(part, typed.FieldAccess):
                found.faults.update(faults_of(part))
                found.reads |= {location.extended(Part.LENGTH) for location in self.locations(part.base)}
            part = part.base
        for operand in _operands_of_finding(value):
            self._run(operand, found)

    def _change(self, place: typed.Expression, found: Effects) -> None:
        found.writes |= self.locations(place)

    def _own(self, type: types.Type, found: Effects) -> None:
        """Add the effects of making, copying or releasing a value of the type."""
        if self.hooks.has_visible_lifetime(type):
            found.add_anything()

    def _call(self, call: typed.Call, found: Effects) -> None:
        signature, receiver, facts = call.signature, call.receiver, call.signature.function.native_facts
        if receiver is not None:
            self._look_at(receiver, found, *([Part.LENGTH] if facts.gives_length else []))
        for argument in call.arguments:
            self._run(argument, found)
        self._own(call.resolved_type, found)
        found.calls |= not _is_scalar_operator(call)
        found.prints |= facts.prints
        if facts.changes or (signature.name == "@release" and receiver is not None):
            lent = [argument.place for argument in call.arguments if isinstance(argument, typed.Borrow)]
            for place in filter(None, (receiver, *lent)):
                self._own(place.resolved_type, found)
                self._change(place, found)
        elif not signature.function.is_native or facts.reaches_outside:
            self._enter(signature, receiver, call.arguments, found)
        elif facts.prints or signature.name in ("@eq", "@neq"):
            for operand in filter(None, (receiver, *call.arguments)):
                self._run_hooks(operand, found, is_printed=facts.prints)
        elif signature.name in ORDERINGS and receiver is not None:
            for method in ordering_methods(receiver.resolved_type).values():
                for operand in (receiver, *call.arguments):
                    self._enter(method, operand, (operand,), found)

    def _run_hooks(self, operand: typed.Expression, found: Effects, is_printed: bool) -> None:
        """Add the effects of the user's `@print`s that printing it may call, or else of the `@eq`s."""
        for methods in self.hooks.methods_within(types.owning_type(operand.resolved_type)):
            if hook := methods.print if is_printed else methods.equals:
                self._enter(hook, operand, (operand,), found)

    def _unknown(self, node: typed.Expression, found: Effects) -> None:
        operands = [child for child in node.children() if isinstance(child, typed.BaseExpression)]
        for operand in operands:
            self._run(operand, found)
        self._lend_to_unknown(operands[1:] if isinstance(node, typed.ValueCall) else operands, found)
        # Only a specialisation tells which operands are a receiver, or are taken by reference without `&`.
        for operand in operands if not isinstance(node, typed.ValueCall) else ():
            if is_reference(operand) or (operand is operands[0] and not is_scalar(operand.resolved_type)):
                self._change(operand, found)

    def _lend_to_unknown(self, operands: Iterable[typed.Expression], found: Effects) -> None:
        found.add_anything()
        for operand in operands:
            if types.is_reference_or_view(operand.resolved_type) or operand.resolved_type.is_vague:
                self._change(operand, found)

    def _enter(
        self,
        signature: Signature,
        receiver: typed.Expression | None,
        arguments: tuple[typed.Expression, ...],
        found: Effects,
    ) -> None:
        """Add what a body does to top-level variables, and to what its caller has lent it."""
        found.calls = True
        is_recursion = signature in self._entered[-1:]
        inside = None if is_recursion else self._effects_inside(signature)
        if inside is None:
            if is_recursion:
                found.faults.add(Fault.STACK_OVERFLOW)
            else:
                found.add_anything()
            for operand in [
                *filter(None, [receiver]),
                *(one for one in arguments if types.is_reference_or_view(one.resolved_type)),
            ]:
                self._change(operand, found)
            return

        body = body_of(signature)
        given = dict(zip((body.receiver, *body.parameters), (receiver, *arguments), strict=False))
        found.add(Effects(faults=inside.faults, prints=inside.prints))
        found.reads |= {location for location in inside.reads if not isinstance(location.root, Local)}
        for location in inside.writes:
            if not isinstance(location.root, Local):
                found.writes.add(location)
            elif location.is_shared and (lent := given.get(location.root)):
                self._change(lent, found)

    def _effects_inside(self, signature: Signature) -> Effects | None:
        if signature not in self._bodies:
            is_opaque = signature.is_generic or signature.function.syntax.body is None or signature in self._entered
            if is_opaque or len(self._bodies) + len(self._entered) >= _MOST_BODIES:
                return None
            self._entered.append(signature)
            inside = self.effects(body_of(signature).block)
            for parameter in signature.passed_types:
                self._own(parameter, inside)
            self._bodies[self._entered.pop()] = inside
        return self._bodies[signature]


def _operands_of_finding(value: typed.Expression) -> list[typed.Expression]:
    """What has to be evaluated in order to find a place. A slice on the way is made at once, as a temporary."""
    operands = []
    value = referent_of(value)
    while isinstance(value, PARTS):
        if not isinstance(value, typed.FieldAccess):
            operands.append(value.range if isinstance(value, typed.Slice) else value.index)
        value = value.base
        if isinstance(value, typed.Slice):
            break
    if isinstance(value, typed.Pointee):
        return [*operands, value.pointer, value.index]
    return operands if is_place(value) else [*operands, value]


def _is_scalar_operator(call: typed.Call) -> bool:
    return call.signature.function.is_native and call.receiver is not None and is_scalar(call.receiver.resolved_type)
