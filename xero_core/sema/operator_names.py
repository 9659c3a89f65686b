"""The method behind each operator."""

BINARY_METHODS = {
    "+": "@plus",
    "-": "@minus",
    "*": "@star",
    "/": "@slash",
    "%": "@modt",
    "%%": "@modf",
    "==": "@eq",
    "!=": "@neq",
    "<": "@lt",
    "<=": "@le",
    ">": "@gt",
    ">=": "@ge",
}
PREFIX_METHODS = {"-": "@neg", "!": "@not"}
INDEX_METHOD = "@pick"

COMPARISONS = frozenset({"@eq", "@neq", "@lt", "@le", "@gt", "@ge"})
DIVISIONS = frozenset({"@slash", "@modt", "@modf"})
