"""Semantic tokens: what each name of a unit stands for, and its keywords, literals and comments."""

import re
from collections.abc import Iterator
from enum import Enum, Flag, auto
from typing import NamedTuple

from xero_core.sema.analysis.mentions import Mention, Role, Symbol
from xero_core.sema.model import typed
from xero_core.sema.model.modules import Module, Unit
from xero_core.sema.model.symbols import (
    Constant,
    Field,
    Function,
    Local,
    LocalKind,
    Macro,
    TypeAlias,
    TypeParameter,
    TypeSymbol,
    Variant,
)
from xero_core.syntax import nodes, tokens
from xero_core.syntax.lexer import comments, lex, with_holes_opened
from xero_lsp.ide.shared.find.cursor import is_name, mentions_in
from xero_lsp.ide.shared.find.occurrences import home_of
from xero_lsp.ide.shared.find.syntax_walk import nodes_of
from xero_lsp.ide.shared.find.undecided import undecided_names

_LINE = re.compile(r"[^\r\n]+")


class TokenType(Enum):
    """The values are LSP's names."""

    NAMESPACE = "namespace"
    TYPE = "type"
    STRUCT = "struct"
    ENUM = "enum"
    VARIANT = "enumMember"
    FUNCTION = "function"
    METHOD = "method"
    FIELD = "property"
    PARAMETER = "parameter"
    VARIABLE = "variable"
    KEYWORD = "keyword"
    STRING = "string"
    NUMBER = "number"
    COMMENT = "comment"
    TRAIT = "interface"
    TYPE_PARAMETER = "typeParameter"
    MACRO = "macro"


class Modifier(Flag):
    DECLARATION = auto()
    READONLY = auto()
    MODIFICATION = auto()
    DEFAULT_LIBRARY = auto()
    STATIC = auto()


class SemanticToken(NamedTuple):
    """A coloured stretch of one line, with offsets relative to its unit."""

    start: int
    end: int
    type: TokenType
    modifiers: Modifier = Modifier(0)


_ROLE_MODIFIERS = {Role.DECLARATION: Modifier.DECLARATION, Role.WRITE: Modifier.MODIFICATION, Role.READ: Modifier(0)}
_LEXICAL_TYPES = {
    **dict.fromkeys(tokens.KEYWORDS, TokenType.KEYWORD),
    **dict.fromkeys((tokens.STRING, tokens.FORMAT, tokens.CHAR), TokenType.STRING),
    **dict.fromkeys((tokens.INTEGER, tokens.FLOAT), TokenType.NUMBER),
}
_CONTEXTUAL_KEYWORDS = frozenset({"as", "is", "type", "trait", "static", "macro", "extern", "loop", "test"})
_PARAMETERS = (LocalKind.PARAMETER, LocalKind.SELF, LocalKind.MACRO_PARAMETER)


def semantic_tokens(unit: Unit, *, with_lexical: bool) -> list[SemanticToken]:
    """The unit's tokens in order, without overlaps. Lexical ones are for an editor that has no grammar of its own."""
    item = unit.item.get()
    text = item.text
    found = [_of_name(mention) for mention in mentions_in(unit) if is_name(text[mention.start : mention.end])]
    found += [_of_undecided(name, node) for name, node in undecided_names(unit).items()]
    found = sorted([*found, *_lexical(item)] if with_lexical else found, key=lambda token: token.start)
    # The name in a `use` is mentioned once for each symbol that it brings in.
    return [token for index, token in enumerate(found) if index == 0 or found[index - 1].end <= token.start]


def _of_name(mention: Mention) -> SemanticToken:
    symbol = mention.symbol
    modifiers = _ROLE_MODIFIERS[mention.role]
    if isinstance(symbol, Constant | Variant) or (isinstance(symbol, Local) and symbol.kind is LocalKind.CONSTANT):
        modifiers |= Modifier.READONLY
    if not isinstance(symbol, Local) and home_of(symbol).is_library:
        modifiers |= Modifier.DEFAULT_LIBRARY
    if isinstance(symbol, Function) and symbol.is_static:
        modifiers |= Modifier.STATIC
    return SemanticToken(mention.start, mention.end, _type_of(symbol), modifiers)


def _of_undecided(name: nodes.Name, node: typed.Expression) -> SemanticToken:
    if isinstance(node, typed.UnresolvedCall):
        return _of_name(Mention(name.start, name.end, node.candidates[0].function, Role.READ))
    is_called = isinstance(node.syntax, nodes.Call)
    return SemanticToken(name.start, name.end, TokenType.METHOD if is_called else TokenType.FIELD)


def _type_of(symbol: Symbol) -> TokenType:
    match symbol:
        case Local():
            return TokenType.PARAMETER if symbol.kind in _PARAMETERS else TokenType.VARIABLE
        case Function():
            return TokenType.METHOD if symbol.owner else TokenType.FUNCTION
        case Field():
            return TokenType.FIELD
        case Variant():
            return TokenType.VARIANT
        case Macro():
            return TokenType.MACRO
        case TypeParameter():
            return TokenType.TYPE_PARAMETER
        case TypeAlias():
            return TokenType.TYPE
        case TypeSymbol() if symbol.module.declares_builtins:
            return TokenType.TYPE
        case TypeSymbol() if symbol.syntax.is_trait:
            return TokenType.TRAIT
        case TypeSymbol():
            return TokenType.ENUM if symbol.syntax.is_enum else TokenType.STRUCT
        case Module():
            return TokenType.NAMESPACE
    return TokenType.VARIABLE


def _lexical(item: nodes.Item) -> Iterator[SemanticToken]:
    text = item.text
    lexed = with_holes_opened(lex(text))
    may_be_names = () if _CONTEXTUAL_KEYWORDS.isdisjoint(lexed.texts) else nodes_of(item)
    names = {node.start for node in may_be_names if isinstance(node, nodes.Name) and node.text}
    for kind, spelling, start, end in zip(lexed.kinds, lexed.texts, lexed.starts, lexed.ends, strict=True):
        if kind in _LEXICAL_TYPES:
            yield SemanticToken(start, end, _LEXICAL_TYPES[kind])
        elif spelling in _CONTEXTUAL_KEYWORDS and start not in names:
            yield SemanticToken(start, end, TokenType.KEYWORD)
    for start, end in comments(text) if "#" in text else ():
        yield from (SemanticToken(*line.span(), TokenType.COMMENT) for line in _LINE.finditer(text, start, end))
