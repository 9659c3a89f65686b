"""The help for a syntax error that looks like a form of another language."""

from typing import Final

from xero_core.syntax.tokens import ASSIGNMENTS, NAME

SHORT_FUNCTION_HELP: Final = "a short function is written as in `fn (x: i32) => x * 2`"


def habit_help(before: list[str], after: list[str]) -> str:
    """Given the kinds of the statement's tokens before the error, and of those from there to the end of its line."""
    previous = before[-1] if before else ""
    match after:
        case _ if before[-2:] == ["?", "?"]:
            return "give an `option` or a `result` a default with `.unwrap_or(...)`"
        case _ if ":" in after and (previous == "?" or (after[0] == ":" and "?" in before)):
            return "choose between values as in `if (a > b) a else b`"
        case ["?", *_] if previous in (NAME, "=]"):
            return "a value that may be absent has a type such as `option[=i32=]`"
        case ["=>", *_] if before[-2:] in (["(", NAME], [",", NAME], [":=", NAME], [NAME, ")"], ["(", ")"]):
            return SHORT_FUNCTION_HELP
        case [":", *_] if before[-2:] == ["(", NAME] and "=>" in after:
            return SHORT_FUNCTION_HELP
        case ["|" | "||", *_] if previous in ("(", ",", ":=", "="):
            return SHORT_FUNCTION_HELP
        case [":", *_] if _is_in_index(before):
            return "a slice is written as in `items[1..3]`, `items[1..]` or `items[..3]`"
        case [kind, *_] if kind in ASSIGNMENTS and "=>" in before and "{" not in before:
            return "what follows this `=>` is an expression; an assignment needs a block"
    return ""


def _is_in_index(before: list[str]) -> bool:
    """Whether the last `[` is still open, and follows an operand."""
    bracket = max((index for index, kind in enumerate(before) if kind in ("[", "]")), default=0)
    return bracket > 0 and before[bracket] == "[" and before[bracket - 1] in (NAME, ")", "]")
