"""The node that each of the grammar's rules for declarations and types stands for."""

from collections.abc import Callable
from typing import Final

from xero_core.syntax import nodes
from xero_core.syntax.nodes import Block, Expression, Name, Node, TypeParameter, WrittenType
from xero_core.syntax.reference.parts import Group, Part, Parts


def _type_declaration(parts: Parts) -> Node:
    kinds = nodes.FieldDeclaration, nodes.VariantDeclaration, nodes.FunctionDeclaration
    members = tuple([node for node in parts.nodes if isinstance(node, kinds)])
    name, generics = parts.first(Name), parts.all(TypeParameter)
    return nodes.TypeDeclaration(
        parts.start, parts.end, parts.has("enum"), name, generics, members, True, parts.has("trait")
    )


def _macro(parts: Parts) -> Node:
    body = parts.optional(Block) or parts.all(Expression)[-1]
    name, *parameters = [name for name in parts.all(Name) if name is not body]
    return nodes.MacroDeclaration(parts.start, parts.end, name, tuple(parameters), body, True)


def _function(parts: Parts) -> Node:
    if whole := parts.optional(nodes.FunctionDeclaration):
        return whole
    header = parts.first(Group).parts
    modifiers = header.has("static"), header.has("extern"), header.has("native")
    body, facts = parts.optional(Block), parts.optional(nodes.StringLiteral)
    return nodes.FunctionDeclaration(parts.start, parts.end, _header(header), body, *modifiers, facts)


def _header(parts: Parts) -> nodes.FunctionHeader:
    name, generics = parts.optional(Name), parts.all(TypeParameter)
    parameters, result = parts.all(nodes.Parameter), parts.optional(WrittenType)
    ellipsis = parts.optional(nodes.BareEllipsis)
    return nodes.FunctionHeader(parts.start, parts.end, name, generics, parameters, ellipsis, result, True)


def _parameter(parts: Parts) -> Node:
    default = parts.all(Expression)[1] if parts.has("=") else None
    return nodes.Parameter(
        parts.start, parts.end, parts.first(Name), parts.first(WrittenType), parts.has("..."), default
    )


def _parenthesized_type(parts: Parts) -> Node:
    inner = parts.first(WrittenType)
    return nodes.copy_of_type(inner, parts.start, parts.end, inner.is_reference or parts.has("&"), True)


def _function_type(parts: Parts) -> Node:
    types = parts.all(WrittenType)
    parameters, result = (types[:-1], types[-1]) if parts.has("->") else (types, None)
    return nodes.FunctionTypeExpression(parts.start, parts.end, parameters, result, False, True)


def _path(parts: Parts) -> Node:
    names = parts.all(Name)
    return names[0] if len(names) == 1 else nodes.Path(parts.start, parts.end, names)


def _specialised(parts: Parts) -> Node:
    member = parts.all(Expression)[1] if parts.has("::") else None
    types = parts.all(WrittenType)
    own = tuple([each for each in types if not member or each.start < member.start])
    assert member is None or isinstance(member, Name)
    return nodes.Specialised(parts.start, parts.end, parts.path(), own, member, True, types[len(own) :])


RULES: Final[dict[str, Callable[[Parts], Part]]] = {
    **dict.fromkeys(
        ("use", "used"), lambda p: nodes.Use(p.start, p.end, p.path(), p.all(Name)[-1] if p.has("as") else None)
    ),
    **dict.fromkeys(("struct", "enum", "trait"), _type_declaration),
    "field": lambda p: nodes.FieldDeclaration(p.start, p.end, p.first(Name), p.first(WrittenType)),
    "variant": lambda p: nodes.VariantDeclaration(p.start, p.end, p.first(Name), p.all(WrittenType)),
    "alias": lambda p: nodes.AliasDeclaration(
        p.start, p.end, p.first(Name), p.all(TypeParameter), p.first(WrittenType)
    ),
    "macro": _macro,
    **dict.fromkeys(("function", "method", "requirement", "extern", "native"), _function),
    **dict.fromkeys(
        ("named_header", "static_header", "extern_header", "plain_header", "native_header", "static_native_header"),
        lambda p: Group(p.start, p.end, p),
    ),
    **dict.fromkeys(("literal_header", "short_header"), _header),
    "use_group": lambda p: nodes.UseGroup(p.start, p.end, p.path(), p.all(nodes.Use), True),
    "test": lambda p: nodes.TestDeclaration(p.start, p.end, p.first(nodes.StringLiteral), p.first(Block)),
    "tuple_type": lambda p: nodes.TupleTypeExpression(p.start, p.end, p.all(WrittenType), p.has("&"), True),
    "literal_argument": lambda p: nodes.LiteralArgument(p.start, p.end, p.first(Expression), True),
    **dict.fromkeys(("parameter", "defaulted", "variadic"), _parameter),
    "ellipsis": lambda p: nodes.BareEllipsis(p.start, p.end),
    "type_parameter": lambda p: TypeParameter(p.start, p.end, p.first(Name), p.optional(WrittenType)),
    "named_type": lambda p: nodes.TypeExpression(p.start, p.end, p.path(), p.all(WrittenType), p.has("&"), True),
    "parenthesized_type": _parenthesized_type,
    "function_type": _function_type,
    "path": _path,
    "specialised": _specialised,
}
