"""Type arguments that are not written: from the expected type, and from the arguments, payloads or fields."""

from collections.abc import Iterable, Mapping

from xero_core.sema.model import typed, types
from xero_core.sema.model.outcomes import WithOutcomes
from xero_core.sema.model.places import referent_of
from xero_core.sema.model.symbols import Signature
from xero_core.sema.model.types import BindingType, Type
from xero_core.sema.resolve.signatures import bind
from xero_core.sema.rules.conversions import as_written, common_type, conversion_targets, types_among


class Inference:
    """Collects guesses for type arguments. Whether each argument fits the result is checked afterwards."""

    def __init__(
        self, unknown: Iterable[Type], result: Type, expected: Type | None, known: Mapping[Type, Type] | None = None
    ) -> None:
        self._unknown = frozenset(unknown)
        self._result = result
        self._expected = None if expected is None or types.is_undecided(expected) else expected
        self._fixed: dict[Type, Type] = dict(known or {})
        self._common: dict[Type, Type] = {}
        """What by-value arguments have in common so far, which counts only where nothing is fixed."""
        self._by_value: dict[Type, list[typed.Expression]] = {}
        """Those arguments themselves, since an integer literal among them may take the type of the others."""
        if self._expected and result.parts and types.constructor_of(result) is types.constructor_of(self._expected):
            self._fix(result, self._expected)

    @staticmethod
    def for_call(signature: Signature, expected: Type | None) -> "Inference":
        """Starts the inference for a call. The caller then offers it each parameter of the declared signature."""
        result = (signature.template or signature).result
        return Inference(signature.type_parameters, result, expected, dict(signature.bindings))

    def expected_for(self, declared: Type) -> Type | None:
        """The type that reaches into an argument, if all of it is fixed by now."""
        if types.contains(declared, lambda part: part in self._unknown and part not in self._fixed):
            return None
        return types.substitute(types.value_type(declared), self._fixed)

    def function_so_far(self, declared: Type) -> Type | None:
        """What is known of a function type, for choosing among the overloads of a name."""
        if not isinstance(declared, types.FunctionType):
            return None
        return types.substitute(declared, dict.fromkeys(self._unknown, types.UNDECIDED) | self._agreed() | self._fixed)

    def offer(self, declared: Type, argument: typed.Expression) -> None:
        if not declared.is_vague:
            return
        given = referent_of(argument).resolved_type
        takes_elements = types.takes_array_literal(declared)
        if isinstance(argument, typed.ArrayLiteral) and argument.elements and takes_elements:
            # A literal can still take another element type, so its elements count as by-value arguments do.
            for element in argument.elements:
                self.offer(declared.parts[0], element)
        elif isinstance(argument, typed.MapLiteral) and types.is_map(declared):
            for pair in argument.pairs:
                self.offer(declared.parts[0], pair.key)
                self.offer(declared.parts[1], pair.value)
        elif isinstance(argument, typed.TupleLiteral) and types.have_same_shape(declared, given):
            for part, element in zip(declared.parts, argument.elements, strict=True):
                self.offer(part, element)
        elif isinstance(declared, BindingType) and not declared.binds_only_functions:
            self._widen(declared, types.owning_type(given))
            self._by_value.setdefault(declared, []).append(referent_of(argument))
        else:
            for offered in conversion_targets(given):
                if self._fix(types.value_type(declared), offered):
                    return
            if isinstance(argument, WithOutcomes):
                # Its outcomes may fit where their common type does not, as views do, which have become arrays.
                for outcome in argument.values:
                    self.offer(declared, as_written(outcome))

    def bindings(self) -> dict[Type, Type]:
        """The type found for each type parameter. One about which nothing is known is left out."""
        agreed = self._agreed()
        for parameter, common in agreed.items():
            if not types.is_undecided(common):
                self._fixed.setdefault(parameter, common)
        if self._expected is not None and not self._unknown.issubset(self._fixed):
            self._fix(self._result, types.owning_type(self._expected))
        return self._common | agreed | self._fixed

    def _agreed(self) -> dict[Type, Type]:
        """What by-value arguments have in common, once literals have taken an unsigned or fixed array type."""
        agreed = dict(self._common)
        for parameter, arguments in self._by_value.items():
            given = types_among(arguments)
            if parameter in agreed and types.UNSIGNED_INTEGERS.issuperset(given):
                agreed[parameter] = next(one for one in reversed(types.INTEGER_TYPES) if one in given)
            elif parameter in agreed and isinstance(given[0], types.FixedArrayType):
                agreed[parameter] = given[0]
        return agreed

    def _fix(self, declared: Type, actual: Type) -> bool:
        found: dict[Type, Type] = {}
        if not bind(declared, actual, found):
            return False
        if any(map(types.is_reference_or_view, found.values())):
            return False
        for parameter, bound in found.items():
            if types.is_undecided(bound):
                self._widen(parameter, bound)
            elif parameter in self._unknown:
                self._fixed.setdefault(parameter, bound)
        return True

    def _widen(self, parameter: Type, given: Type) -> None:
        if parameter in self._unknown:
            earlier = self._common.get(parameter, given)
            self._common[parameter] = common_type(earlier, given) or earlier
