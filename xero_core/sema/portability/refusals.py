"""One use of something that upstream lacks, and the words for it."""

import re
from typing import NamedTuple

from xero_core.syntax import nodes


class Refusal(NamedTuple):
    site: nodes.Node
    what: str
    advice: str = ""


_WORDS = {
    "AliasDeclaration": "a type alias",
    "AlternativesPattern": "alternatives in a pattern",
    "BlockExpression": "a block as an expression",
    "Destructuring": "taking a tuple apart",
    "EmptyStatement": "a lone `;`",
    "Entry": "indexing a map",
    "FunctionLiteral": "a function value",
    "FunctionTypeExpression": "a written function type",
    "FunctionUse": "a function value",
    "IfExpression": "`if` as an expression",
    "Is": "`is`",
    "Loop": "`loop`",
    "LoopExpression": "`loop`",
    "MatchExpression": "`match` as an expression",
    "MacroDeclaration": "a macro",
    "Pointee": "indexing a pointer",
    "Specialised": "written type arguments",
    "OpenRange": "a slice without a bound",
    "TestDeclaration": "a test",
    "Try": "the operator `?`",
    "UseGroup": "a grouped `use`",
    "TupleLiteral": "a tuple",
    "TupleTypeExpression": "a tuple type",
    "alias": "`use ... as`",
    "default": "a default argument",
    "guard": "a guard",
    "is_extern": "`extern fn`",
    "is_static": "`static fn`",
    "is_trait": "a trait",
    "is_variadic": "a variadic parameter",
    "payloads": "a variant with payloads",
    "type_arguments": "written type arguments",
    "type_parameters": "a type parameter",
}


def in_words(name: str) -> str:
    """What to call a kind of node, or a field of one. Most name themselves: `FormatString` is "a format string"."""
    words = " ".join(re.findall("[A-Z]?[a-z]+", name.removeprefix("is_"))).lower()
    return _WORDS.get(name) or f"{'an' if words[0] in 'aeiou' else 'a'} {words}"
