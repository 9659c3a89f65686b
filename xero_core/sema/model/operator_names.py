"""The method behind each operator."""

from typing import Final

BINARY_METHODS: Final = {
    "+": "@plus",
    "-": "@minus",
    "*": "@star",
    "/": "@slash",
    "%": "@modt",
    "%%": "@modf",
    "<<": "@shl",
    ">>": "@shr",
    "&": "@bitand",
    "^": "@bitxor",
    "|": "@bitor",
    "==": "@eq",
    "!=": "@neq",
    "<": "@lt",
    "<=": "@le",
    ">": "@gt",
    ">=": "@ge",
}
PREFIX_METHODS: Final = {"-": "@neg", "!": "@not", "~": "@bitnot"}
INDEX_METHOD: Final = "@pick"

EQUALITIES: Final = frozenset({"@eq", "@neq"})
ORDERINGS: Final = frozenset({"@lt", "@le", "@gt", "@ge"})
COMPARISONS: Final = EQUALITIES | ORDERINGS
SHIFTS: Final = frozenset({"@shl", "@shr"})

SPECIAL_METHODS: Final = {
    **dict.fromkeys((*BINARY_METHODS.values(), INDEX_METHOD, "@assign"), 1),
    **dict.fromkeys((*PREFIX_METHODS.values(), "@print", "@copy", "@release", "@cast"), 0),
}
"""The methods that the language calls by itself, each with its number of parameters."""
EVERY_TYPES_METHODS: Final = frozenset({"@copy", "@release", "@print"})
