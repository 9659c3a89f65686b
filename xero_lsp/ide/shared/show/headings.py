"""The first line of whatever can be called, as hover, completion and signature help all show it."""

from __future__ import annotations

from typing import NamedTuple

from xero_core.sema.model.symbols import (
    Function,
    Generic,
    Macro,
    Signature,
    TypeParameter,
    Variant,
)
from xero_core.sema.model.types import NONE, EnumType, Type
from xero_core.sema.semantics import bound_of, payload_types
from xero_core.source import LINE_END
from xero_core.syntax import nodes
from xero_lsp.ide.shared.show.type_text import is_writable, type_list

_LONGEST_DEFAULT = 60


class Heading(NamedTuple):
    """What can be called, in pieces, so that a parameter can be pointed at."""

    before: str
    parameters: list[str]
    result: Type = NONE

    def __str__(self) -> str:
        return f"{self.before}({', '.join(self.parameters)}){'' if self.result is NONE else f' -> {self.result}'}"


def function_heading(signature: Signature, is_after_dot: bool = False) -> Heading:
    """After a dot the first parameter is left out, since its argument is written already."""
    function = signature.function
    arguments = [
        with_bound(parameter) if argument is parameter.type else argument
        for parameter, argument in zip(function.type_parameters, signature.type_arguments, strict=True)
    ]
    keyword = "static fn" if function.is_static else "extern fn" if function.is_extern else "fn"
    parameters = signature.spell_parameters(lambda default: _excerpt(function, default))
    result = signature.result if function.syntax.header.result else NONE
    return Heading(f"{keyword} {function.name}{type_list(arguments)}", parameters[is_after_dot:], result)


def variant_heading(variant: Variant, owner: Type | None = None) -> Heading:
    is_known = isinstance(owner, EnumType) and owner.symbol is variant.owner and is_writable(owner)
    payloads = payload_types(variant, owner if is_known else None)
    return Heading(f"{variant.owner.name}::{variant.name}", [*map(str, payloads)])


def macro_heading(macro: Macro) -> Heading:
    return Heading(f"macro {macro.name}", [name.text for name in macro.syntax.parameters])


def type_parameters_of(symbol: Generic) -> str:
    return type_list([*map(with_bound, symbol.type_parameters)])


def with_bound(parameter: TypeParameter) -> str:
    bound = bound_of(parameter)
    return f"{parameter.name}: {bound}" if bound else parameter.name


def _excerpt(function: Function, default: nodes.Expression) -> str:
    text = function.unit.text_of(default)
    return "..." if len(text) > _LONGEST_DEFAULT or LINE_END.search(text) else text
