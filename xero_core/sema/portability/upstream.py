"""What upstream Xero 2026.2 has, in the terms of our trees. These lists do not grow with the language."""

import re
from collections.abc import Iterable

from xero_core.sema.model import typed
from xero_core.sema.model.typed import ConversionKind, Store
from xero_core.sema.model.types import BOOL, CHAR, F32, F64, I32, I64, STRING, STRINGVIEW, Constructor
from xero_core.syntax import nodes

# Spellings

BLANKS = " \t\r\n"
NAME = re.compile(r"[A-Za-z0-9_@]*")
NUMBER = re.compile(r"(?:-[\s\S]*?\s|-)?[0-9]+(?:\.[0-9]+)?")
CHAR_LITERAL = re.compile(r"'(?:[^\\]|\\[ntr\\'])'")
STRING_LITERAL = re.compile(r'"(?:[^"\\\n]|\\[ntr\\"])*+"')

_ARITHMETIC = ("+", "-", "*", "/", "%", "%%")
PREFIX_OPERATORS = frozenset({"-", "!", "&"})
BINARY_OPERATORS = frozenset({*_ARITHMETIC, "==", "!=", "<", "<=", ">", ">=", "&&", "||"})
ASSIGNMENT_OPERATORS = frozenset({"=", *[f"{operator}=" for operator in _ARITHMETIC]})
CONSTANT_OPERATORS = frozenset({"+", "-", "*", "/", "%", "==", "!="})
"""The operators, prefix or binary, that a module's constant may use."""

# Syntax

SYNTAX: dict[type[nodes.Node], tuple[str, ...]] = {
    nodes.Use: ("path",),
    nodes.TypeDeclaration: ("is_enum", "name", "members"),
    nodes.FieldDeclaration: ("name", "type"),
    nodes.VariantDeclaration: ("name",),
    nodes.FunctionDeclaration: ("header", "body"),
    nodes.FunctionHeader: ("name", "parameters", "result"),
    nodes.Parameter: ("name", "type"),
    nodes.TypeExpression: ("path", "arguments", "is_reference"),
    nodes.Block: ("statements",),
    nodes.VariableDeclaration: ("name", "type", "initializer", "is_constant"),
    nodes.ExpressionStatement: ("expression",),
    nodes.Assignment: ("target", "value"),
    nodes.If: ("branches", "otherwise"),
    nodes.Branch: ("condition", "body"),
    nodes.While: ("condition", "body"),
    nodes.For: ("variables", "subject", "body"),
    nodes.Break: (),
    nodes.Continue: (),
    nodes.Return: ("value",),
    nodes.Match: ("subject", "arms"),
    nodes.Arm: ("pattern", "body"),
    nodes.WildcardPattern: (),
    nodes.ValuePattern: ("value",),
    nodes.StructPattern: ("path", "fields"),
    nodes.FieldPattern: ("name", "pattern"),
    nodes.Name: (),
    nodes.Path: ("segments",),
    nodes.IntegerLiteral: (),
    nodes.FloatLiteral: (),
    nodes.BoolLiteral: ("value",),
    nodes.CharLiteral: (),
    nodes.StringLiteral: (),
    nodes.ArrayLiteral: ("elements",),
    nodes.StructLiteral: ("path", "fields"),
    nodes.FieldValue: ("name", "value"),
    nodes.Range: ("left", "step", "right", "is_closed"),
    nodes.Parenthesized: ("inner",),
    nodes.Call: ("callee", "arguments"),
    nodes.Index: ("base", "index"),
    nodes.Member: ("base", "name"),
    nodes.Prefix: ("operand",),
    nodes.Binary: ("left", "right"),
}
"""Each kind of node, with the parts and flags that it may have."""

# The typed tree

TYPED_NODES: frozenset[type[typed.Node]] = frozenset(
    {typed.Body, typed.Block, typed.Declaration, typed.ExpressionStatement, typed.Assignment}
    | {typed.If, typed.Branch, typed.While, typed.For, typed.Break, typed.Continue, typed.Return}
    | {typed.Match, typed.Arm, typed.WildcardPattern, typed.ValuePattern, typed.StructPattern, typed.FieldPattern}
    | {typed.Literal, typed.ArrayLiteral, typed.RangeLiteral, typed.StructLiteral, typed.FieldValue}
    | {typed.LocalUse, typed.ConstantUse, typed.VariantUse, typed.FieldAccess, typed.Element, typed.Slice}
    | {typed.Borrow, typed.Call, typed.Logical, typed.Conversion, typed.TargetValue}
)
STORES = frozenset({Store.REPLACE, Store.SPLICE, Store.FILL, Store.USER})

NUMBER_TYPES = frozenset({I32, I64, F32, F64})
MATCHED_TYPES = frozenset({I32, I64, BOOL, CHAR})
"""The types that `match` takes, besides enums and structs."""
CONSTANT_TYPES = frozenset({*NUMBER_TYPES, BOOL, CHAR})
"""The types that a module's constant may have, besides enums."""
TEXT_TYPES = frozenset({STRING, STRINGVIEW})
CONSTRUCTORS = frozenset({Constructor.ARRAY, Constructor.ARRAYVIEW, Constructor.RANGE})

IMPLICIT_CONVERSIONS = frozenset({ConversionKind.CHAR_TO_STRING, ConversionKind.VIEW_TO_OWNED})
IMPLICIT_NUMBER_CONVERSIONS = frozenset({(I32, I64), (I32, F64), (F32, F64)})
EXPLICIT_CONVERSIONS = frozenset({ConversionKind.NUMERIC, ConversionKind.IDENTITY, ConversionKind.ENUM_TO_INTEGER})
"""`T(x)`, where `T` is one of `NUMBER_TYPES`."""

# Built-ins and the library


def _names(prefix: str, names: str) -> list[str]:
    return [prefix + name for name in names.split()]


def _overloads(prefix: str, names: str, *parameter_lists: str) -> Iterable[tuple[str, str]]:
    return [(name, parameters) for name in _names(prefix, names) for parameters in parameter_lists]


_OF_A_FLOAT = "abs trunc floor ceil round sqrt exp ln log2 log10 sin cos tan"
_VECTOR = "xero::math::linalg::vec2::"

FUNCTIONS = frozenset(
    [
        *_overloads("xero::math::", f"{_OF_A_FLOAT} fract", "f32", "f64"),
        *_overloads("xero::math::", "min max pow log", "f32, f32", "f64, f64"),
        *_overloads("xero::math::", "abs", "i32", "i64"),
        *_overloads("xero::math::", "min max", "i32, i32", "i64, i64"),
        *_overloads("xero::math::", "clamp", "i32, i32, i32", "i64, i64, i64", "f32, f32, f32", "f64, f64, f64"),
        *_overloads(_VECTOR, "@neg @print length length_squared length_manhattan normalized normalize", ""),
        *_overloads(_VECTOR, "@plus @minus @eq @neq distance distance_squared distance_manhattan dot cosine", "vec2"),
        *_overloads(_VECTOR, "@star @slash", "f64"),
        *_overloads("xero::str::", "is_empty trim trim_start trim_end", "string"),
        *_overloads("xero::str::", "has has_prefix has_suffix trim trim_start trim_end", "string, string"),
        *_overloads("xero::str::find_", "first first_in first_out last last_in last_out", "string, string"),
        *_overloads("xero::str::", "take_prefix take_suffix", "string, i64"),
        *_overloads("xero::str::", "join", "array[=string=], string", "arrayview[=string=], string"),
        *_overloads("xero::str::", "split", "string, char"),
        *_overloads("xero::ascii::", "is_digit is_alpha is_upper is_lower is_space is_punct", "char"),
    ]
)
"""The full name of each overload that is not native, with the types of its parameters as we declare them."""

NAMES = frozenset(
    [
        *[name for name, _ in FUNCTIONS],
        *_names("", "none bool char i32 i64 f32 f64 string stringview array arrayview range function"),
        *_names("", "xero xero::math xero::math::linalg xero::math::linalg::vec2 xero::str xero::ascii"),
        *_names("xero::math::", "i32_min i32_max i64_min i64_max eps eps2 pi pi_inv tau e"),
        *_names(_VECTOR, "x y"),
    ]
)
"""The full names of those functions, and of the types, modules, constants and fields."""
