"""The method behind each operator."""

BINARY_METHODS = {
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
PREFIX_METHODS = {"-": "@neg", "!": "@not", "~": "@bitnot"}
INDEX_METHOD = "@pick"

EQUALITIES = frozenset({"@eq", "@neq"})
ORDERINGS = frozenset({"@lt", "@le", "@gt", "@ge"})
COMPARISONS = EQUALITIES | ORDERINGS
SHIFTS = frozenset({"@shl", "@shr"})

SPECIAL_METHODS = {
    **dict.fromkeys((*BINARY_METHODS.values(), INDEX_METHOD, "@assign"), 1),
    **dict.fromkeys((*PREFIX_METHODS.values(), "@print", "@copy", "@release", "@cast"), 0),
}
"""The methods that the language calls by itself, each with its number of parameters."""
EVERY_TYPES_METHODS = frozenset({"@copy", "@release", "@print"})
