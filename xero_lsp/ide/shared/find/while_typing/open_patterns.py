"""The type of value that a pattern which is being typed will be matched against."""

from collections.abc import Sequence

from xero_core.sema.model.types import EnumType, Type
from xero_core.sema.resolve.members import field_named, field_type, payload_types, variants_of
from xero_core.syntax import nodes
from xero_lsp.ide.shared.find.syntax_walk import last_name
from xero_lsp.ide.shared.find.while_typing.typing_point import TypingPoint


def matched_type(point: TypingPoint, around: Sequence[nodes.Node], before: int) -> Type | None:
    """For a pattern that follows the token `before`, directly inside the last of `around`."""
    type = None
    for node in around:
        if isinstance(node, nodes.Match | nodes.Is):
            type = point.type_of(node.subject)
        elif isinstance(node, nodes.FieldPattern):
            field = field_named(type, node.name.text) if type else None
            type = field_type(field, type) if field else None
        elif isinstance(node, nodes.PayloadPattern):
            position = point.position_among(node.payloads, node.path.end, before)
            type = next(iter(_payloads_named(type, node)[position:]), None)
    return type


def _payloads_named(type: Type | None, pattern: nodes.PayloadPattern) -> tuple[Type, ...]:
    name = last_name(pattern.path)
    variants = variants_of(type) if isinstance(type, EnumType) else ()
    return next((payload_types(variant, type) for variant in variants if name and variant.name == name.text), ())
