"""Operators, and what is written like them: `and`, `**`, `as`, `? :`, `|x| x + 1`."""

from xero_core.diagnostics.record import Change
from xero_core.syntax.habits.draft import ATOMS, BEFORE_A_VALUE, BLANK, OPERAND_ENDS, Blank, Draft, Habit
from xero_core.syntax.habits.types import is_type_name, read_type, type_name
from xero_core.syntax.tokens import NAME

_BEFORE_A_TEST = ("if", "elif", "while", "&&", "||", "and", "or", "=", ":=", "return")
_LET = ("let", "mut")
_POWERS = ("xero::math::power", "xero::math::pow")


def _respelt(draft: Draft, first: int, after: int, spelling: str) -> Habit:
    message = f"there is no operator `{draft.written(first, after)}`"
    habit = draft.habit(first, message, f"write `{spelling}`", [draft.replacing(first, after, spelling)])
    return habit._replace(mark=draft.span(first, after))


def logical_word(draft: Draft, token: int) -> Habit | None:
    if not draft.follows_operand(token) or draft.operand_after(token + 1) == token + 1:
        return None
    return _respelt(draft, token, token + 1, "&&" if draft.words[token] == "and" else "||")


def negation_word(draft: Draft, token: int) -> Habit | None:
    """`not` takes a whole comparison, and `!` only an operand."""
    operand_end = draft.operand_after(token + 1)
    if operand_end == token + 1 or draft.kinds[token + 1] in ("(", "[", "-") or draft.words[token - 1] == "is":
        return None
    after = draft.seek(token + 1, ("and", "or", "&&", "||", ",", "{", ":", "else"))
    if after == operand_end:
        changes = [Change(draft.starts[token], draft.starts[token + 1], "!")]
    else:
        changes = [Change(draft.starts[token], draft.starts[token + 1], "!("), draft.suffixing(after - 1, ")")]
    return draft.habit(token, "there is no operator `not`", "write `!`", changes)


def strict_comparison(draft: Draft, token: int) -> Habit | None:
    is_strict = draft.kinds[token + 1] == "=" and draft.adjoins(token)
    return _respelt(draft, token, token + 2, draft.kinds[token]) if is_strict else None


def arrow_to_member(draft: Draft, token: int) -> Habit | None:
    is_member = draft.reads(token - 1, NAME, "->", NAME) and draft.adjoins(token - 1) and draft.adjoins(token)
    return _respelt(draft, token, token + 1, ".") if is_member else None


def changeable_reference(draft: Draft, token: int) -> Habit | None:
    if not draft.reads(token + 1, "mut", NAME):
        return None
    if draft.reads(token - 2, NAME, ":=") or (draft.reads(token - 2, NAME, "=") and draft.words[token - 3] in _LET):
        name = draft.words[token - 2]
        advice = f"write its type, as in `{name}: i32& = {draft.written(token + 2, draft.operand_after(token + 2))}`"
        return draft.habit(token + 1, "`:=` makes a copy, and only a type with `&` a reference", advice, names=[name])
    habit = draft.habit(token + 1, "a reference needs no `mut`", "remove `mut`", [draft.removing(token + 1, token + 2)])
    return habit._replace(keeps_meaning=draft.kinds[token - 1] in ("(", ","))  # Elsewhere it may come to be a copy.


def dereference(draft: Draft, token: int) -> Habit | None:
    is_prefix = draft.kinds[token - 1] not in (*OPERAND_ENDS, "*", "?", "::", "=]") or draft.starts_line(token)
    is_body = draft.kinds[token - 1] == ")" and draft.kinds[draft.before(token) - 1] in ("if", "elif", "while", "for")
    if not (is_prefix or is_body) or draft.kinds[token + 1] != NAME or not draft.adjoins(token):
        return None
    if any(draft.reads(token + 2, sign, sign) for sign in "+-"):  # In C, `*p++` moves the pointer.
        return None
    return draft.habit(token, "a reference is used without `*`", "remove `*`", [draft.replacing(token, token + 1, "")])


def construction_word(draft: Draft, token: int) -> Habit | None:
    """`new point(1, 2)`."""
    name = draft.words[token + 1]
    if not draft.reads(token + 1, NAME, "(") or not draft.is_closed(token + 2):
        return None
    if not draft.surroundings.has_type(name):
        return None
    named = draft.naming_fields(name, token + 2)
    changes = named and [Change(draft.starts[token], draft.starts[token + 2], ""), *named]
    return draft.habit(token, "there is no `new`", f"name each field in braces, as in `{name} {{ x = 1 }}`", changes)


def parsing(draft: Draft, token: int) -> Habit | None:
    """`text.parse::<i64>()`. The token is the `parse`."""
    if not draft.reads(token - 1, ".", "parse", "::", "<", NAME, ">"):
        return None
    method, message = f"parse_{type_name(draft, draft.words[token + 3])}", "a number is read by a method of its type"
    if method not in ("parse_i64", "parse_f64"):
        return draft.habit(token, message, "write `parse_i64` or `parse_f64`, and convert the number")
    return draft.habit(token, message, f"write `{method}`", [draft.replacing(token, token + 5, method)])


def unlike_none(draft: Draft, token: int) -> Habit | None:
    """`x is not None`. The token is the `is`."""
    if not draft.reads(token + 1, "not", "None"):
        return None
    change = Change(draft.ends[token - 1], draft.ends[token + 2], ".is_some()")
    return draft.habit(token + 1, "there is no operator `is not`", "write `.is_some()`", [change])


def power(draft: Draft, token: int) -> Habit | None:
    after = draft.operand_after(token + 2)
    if draft.kinds[token + 1] != "*" or not draft.follows_operand(token) or after == token + 2:
        return None
    if draft.reads(after, "*", "*"):  # It groups from the right, so the next one is mended first.
        return None
    first = draft.operand_before(token)
    base = draft.written(first, token)
    if draft.kinds[first:token] == [NAME] and draft.words[token + 2 : after] == ["2"]:  # A product keeps the type.
        text = f"{base} * {base}" if draft.kinds[first - 1] in (*BEFORE_A_VALUE, "+") else f"({base} * {base})"
        return draft.habit(token, "there is no operator `**`", f"write `{text}`", [draft.replacing(first, after, text)])
    text = f"{BLANK}({base}, {draft.written(token + 2, after)})"
    text = f"i32({text})" if draft.reads(first - 3, ":", "i32", "=") and draft.kinds[after] == ";" else text
    habit = draft.habit(token, "there is no operator `**`", f"write `{text}`", [draft.replacing(first, after, text)])
    return habit._replace(mark=draft.span(token, token + 2), blank=Blank(_POWERS, *draft.span(first, after)))


def cast_with_as(draft: Draft, token: int) -> Habit | None:
    is_in_use = "use" in draft.kinds[draft.layout.line_head(token) : token]
    if is_in_use or not draft.follows_operand(token) or not is_type_name(draft, draft.words[token + 1]):
        return None
    first = draft.operand_before(token)
    if draft.words[first - 1] == "as":
        return None
    first -= draft.kinds[first - 1] in ("-", "!") and draft.kinds[first - 2] not in OPERAND_ENDS
    return _cast(draft, token, (first, token + 2), token + 1, (first, token))


def cast_in_parentheses(draft: Draft, token: int) -> Habit | None:
    is_cast = draft.reads(token + 1, NAME, ")", NAME) and is_type_name(draft, draft.words[token + 1])
    if not is_cast or draft.kinds[token - 1] in (NAME, "fn", "if", "while", "elif"):
        return None
    after = draft.operand_after(token + 3)
    return _cast(draft, token, (token, after), token + 1, (token + 3, after))


def _cast(draft: Draft, marked: int, whole: tuple[int, int], type: int, value: tuple[int, int]) -> Habit:
    is_enclosed = draft.kinds[value[0]] == "(" and draft.after(value[0]) == value[1]
    text = type_name(draft, draft.words[type]) + (
        draft.written(*value) if is_enclosed else f"({draft.written(*value)})"
    )
    return draft.habit(marked, "a conversion is written as a call", f"write `{text}`", [draft.replacing(*whole, text)])


def choice(draft: Draft, token: int) -> Habit | None:
    """`a ? b : c`."""
    colon = draft.seek(token + 1, (":", "?", ","))
    if draft.kinds[colon] != ":" or colon == token + 1 or draft.kinds[token - 1] not in OPERAND_ENDS:
        return None
    first = draft.expression_before(token)
    is_enclosed = draft.kinds[first] == "(" and draft.after(first) == token
    changes = [
        draft.prefixing(first, "if " if is_enclosed else "if ("),
        Change(draft.ends[token - 1], draft.starts[token + 1], " " if is_enclosed else ") "),
        Change(draft.ends[colon - 1], draft.starts[colon + 1], " else "),
    ]
    return draft.habit(token, "there is no operator `? :`", "write it as in `if (a > b) a else b`", changes)


def choice_after_value(draft: Draft, token: int) -> Habit | None:
    """`b if a else c`."""
    first, otherwise = draft.expression_before(token), draft.seek(token + 1, ("else", "{", "=>"))
    if (
        not draft.follows_operand(token)
        or draft.kinds[otherwise] != "else"
        or draft.kinds[first - 1] not in BEFORE_A_VALUE
    ):
        return None
    text = f"if ({draft.written(token + 1, otherwise)}) {draft.written(first, token)}"
    changes = [draft.replacing(first, otherwise, text)]
    return draft.habit(token, "the condition of an `if` comes first", f"write `{text} else`", changes)


def short_function(draft: Draft, first: int) -> Habit | None:
    """`|x| x + 1`, `lambda x: x + 1`, `x => x + 1` and `(a, b) -> a + b`."""
    if draft.kinds[first - 1] not in BEFORE_A_VALUE:
        return None
    word, start = draft.words[first], first + 1
    if word in ("|", "lambda"):
        joint = end = draft.seek(start, ("|" if word == "|" else ":",))
        if draft.kinds[joint] not in ("|", ":"):
            return None
    elif word == "||":
        joint, end = first, start
    else:
        joint = draft.after(first)
        start, end = (start, joint - 1) if word == "(" else (first, joint)
        if draft.kinds[joint] not in ("=>", "->") or (draft.kinds[first - 1] == "," and not _is_argument(draft, first)):
            return None
    parameters = []
    while start < end:
        read = read_type(draft, start + 2) if draft.kinds[start + 1] == ":" and start + 1 < end else None
        if draft.kinds[start] != NAME:
            return None
        parameters.append(f"{draft.words[start]}: {read.text if read else BLANK}")
        start = (read.after if read else start + 1) + 1
    text = f"fn ({', '.join(parameters)})"
    message, after = "a short function is written as in `fn (x: i32) => x * 2`", draft.seek(joint + 1, (",",))
    if draft.kinds[joint + 1] == "{" or after == joint + 1:
        return draft.habit(first, message, "one with a block has its types, as in `fn (x: i32) -> i32 { ... }`")
    habit = draft.habit(first, message, f"write `{text} =>`", [draft.replacing(first, joint + 1, text + " =>")])
    if _is_argument(draft, first):  # The call decides the parameters' types.
        after = draft.seek(after, ()) + 1
        first = draft.operand_before(after)
    return habit._replace(blank=Blank((), *draft.span(first, after))) if BLANK in text else habit


def _is_argument(draft: Draft, token: int) -> bool:
    return draft.kinds[draft.seek(token, ())] == ")"


def slice_with_colon(draft: Draft, bracket: int) -> Habit | None:
    colons = [one for one in draft.inside(bracket) if draft.kinds[one] in (":", "?", "-")]
    if not draft.follows_operand(bracket) or [draft.kinds[one] for one in colons] != [":"]:
        return None
    message = "a slice is written as in `items[1..3]`, `items[1..]` or `items[..3]`"
    return draft.habit(colons[0], message, "write `..` for `:`", [draft.replacing(colons[0], colons[0] + 1, "..")])


def membership(draft: Draft, token: int) -> Habit | None:
    """`x in items` and `x not in items`. The token is the `in`."""
    is_negated = draft.words[token - 1] == "not"
    joint, after = token - is_negated, draft.operand_after(token + 1)
    first = draft.operand_before(joint)
    is_enclosed = draft.kinds[first - 1] == "(" and draft.kinds[first - 2] != "for"
    if not (is_enclosed or draft.words[first - 1] in _BEFORE_A_TEST) or after == token + 1:
        return None
    if not draft.follows_operand(joint) or draft.kinds[after] in ("..", "..=", "+"):
        return None
    text = f"{'!' * is_negated}{draft.written(token + 1, after)}.{BLANK}({draft.written(first, joint)})"
    habit = draft.habit(token, "`in` stands only in a `for`", f"write `{text}`", [draft.replacing(first, after, text)])
    return habit._replace(blank=Blank(("contains", "has"), *draft.span(first, after)))


def default_value(draft: Draft, token: int) -> Habit | None:
    """`a ?? b`."""
    after = draft.seek(token + 2, (",",))
    is_operator = draft.kinds[token + 1] == "?" and draft.follows_operand(token) and not draft.adjoins(token - 1)
    if not is_operator or draft.operand_after(token + 2) == token + 2:
        return None
    text = f".unwrap_or({draft.written(token + 2, after)})"
    change = Change(draft.ends[token - 1], draft.ends[after - 1], text)
    return draft.habit(token, "there is no operator `??`", f"write `{text}`", [change])


def named_argument(draft: Draft, colon: int) -> Habit | None:
    if draft.kinds[colon - 1] != NAME or draft.kinds[colon - 2] not in ("(", ","):
        return None
    closer = draft.seek(colon, ())
    callee = draft.before(closer + 1) - 1
    if draft.kinds[closer] != ")" or draft.kinds[callee] != NAME or draft.kinds[closer + 1] not in (";", ")", ",", "."):
        return None
    if draft.kinds[callee - 1] in ("fn", "::") or draft.words[callee - 1] == "is":
        return None
    change = Change(draft.ends[colon - 1], draft.starts[colon + 1], " = ")
    return draft.habit(
        colon, f"an argument is named as in `{draft.words[colon - 1]} = 1`", "write `=` for `:`", [change]
    )


def exception(draft: Draft, token: int) -> Habit | None:
    """`raise ValueError("why")`. It has no rewrite, since only its author knows whether a caller should go on."""
    if draft.kinds[token + 1] not in ATOMS or draft.starts_line(token + 1):
        return None
    advice = 'give the caller a `result::error("why")`, or end the program with `panic("why");`'
    return draft.habit(token, "there are no exceptions", advice)


def assertion(draft: Draft, token: int) -> Habit | None:
    """`assert n > 0, "why"`."""
    if draft.kinds[token + 1] not in (*ATOMS, "!") or draft.starts_line(token + 1):
        return None
    after = draft.seek(token + 1, ())
    closer = ")" if draft.kinds[after] == ";" else ");"
    changes = [Change(draft.ends[token], draft.starts[token + 1], "("), draft.suffixing(after - 1, closer)]
    return draft.habit(token, "`assert` is a function", "write parentheses: `assert(...)`", changes)
