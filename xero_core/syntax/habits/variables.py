"""Declaring and changing variables: `let x = 1;`, `int x;`, `a, b = b, a;`, `x++;`."""

from typing import Final

from xero_core.diagnostics.record import Change
from xero_core.syntax.habits.draft import OPERAND_ENDS, Draft, Habit
from xero_core.syntax.habits.types import is_type_name, read_type
from xero_core.syntax.tokens import INTEGER, NAME

VARIABLE_WORDS: Final = ("let", "var", "val", "auto", "mut")
MODIFIERS: Final = ("pub", "public", "private", "protected", "final", "static", "export", "inline")
_TYPE_FIRST = "a variable's type follows its name"


def declared_by_word(draft: Draft, first: int) -> Habit | None:
    name = first + 1 + draft.reads(first + 1, "mut")
    if draft.words[first] not in (*VARIABLE_WORDS, "const") or draft.starts_line(name):
        return None
    is_tuple = draft.kinds[name] == "(" and draft.is_closed(name) and draft.kinds[draft.after(name)] in ("=", ":=")
    if not is_tuple and (draft.kinds[name] != NAME or draft.words[first] == "const"):
        return None
    after = draft.after(name)
    names = [draft.words[one] for one in range(name, after) if draft.kinds[one] == NAME]
    target = draft.written(name, after).replace("mut ", "")
    message = f"a variable is declared without `{draft.written(first, name)}`"
    if draft.kinds[after] in ("=", ":="):
        return _rewritten(draft, first, message, draft.replacing(first, after + 1, f"{target} :="), names)
    read = read_type(draft, after + (draft.kinds[after] == ":"))
    if read and not draft.starts_line(after):
        return _typed(draft, first, read.after, message, target, read.text)
    return draft.habit(first, message, f"give it a value or a type, as in `{target} := 0;`", names=names)


def declared_by_type(draft: Draft, first: int) -> Habit | None:
    start = first
    while draft.words[start] in MODIFIERS:
        start += 1
    is_constant = draft.kinds[start] == "const"
    start += draft.kinds[start + is_constant] in ("struct", "enum")  # As in C's `struct point p;`.
    read = read_type(draft, start + is_constant)
    if not read or draft.kinds[read.after] != NAME or draft.starts_line(read.after):
        return None
    head = start + is_constant + 2 * draft.reads(start + is_constant, "std", "::")
    if not is_type_name(draft, draft.words[head]) or is_type_name(draft, draft.words[read.after]):
        return None
    name, type, after = draft.words[read.after], read.text, read.after + 1
    if draft.reads(after, "[", "]"):
        type, after = f"array[={type}=]", after + 2
    sizes = []
    while draft.kinds[after : after + 3] == ["[", INTEGER, "]"]:
        sizes.append(draft.words[after + 1])
        after += 3
    for size in reversed(sizes):
        type = f"array[={type}, {size}=]"
    if draft.kinds[after] == "[" and draft.is_closed(after):
        size = draft.written(after + 1, draft.after(after) - 1)
        advice = f"write `{name}: array[={type}=]`, which grows, or for a constant size `array[={type}, {size}=]`"
        return draft.habit(first, _TYPE_FIRST, advice, names=[name])
    commas = [one for one in draft.level(after, draft.seek(after, ())) if draft.kinds[one] == ","]
    is_list = draft.kinds[draft.seek(after, ())] == ";" and all(draft.kinds[one + 1] == NAME for one in commas)
    if draft.kinds[after] not in ("=", ";", "," if is_list else ";"):
        return None
    const = "const " * is_constant
    habit = _typed(draft, first, after, _TYPE_FIRST, const + name, type)
    others = {one: draft.words[one + 1] for one in commas if is_list and draft.kinds[one + 2] in ("=", ",", ";")}
    changes = [draft.replacing(one, one + 2, f"; {const}{other}: {read.text}") for one, other in others.items()]
    return habit._replace(changes=(*habit.changes, *changes), names=(name, *others.values()))


def _typed(draft: Draft, first: int, after: int, message: str, target: str, type: str) -> Habit:
    """A container that is made empty by `new` needs no initializer."""
    end = draft.seek(after, ())
    if draft.reads(after, "=", "new") and draft.reads(end - 2, "(", ")") and "[=" in type:
        after = end
    change = draft.replacing(first, after, f"{target}: {type}")
    return _rewritten(draft, first, message, change, [target.removeprefix("const ")])


def _rewritten(draft: Draft, first: int, message: str, change: Change, names: list[str]) -> Habit:
    return draft.habit(first, message, f"write `{change.text}`", [change], names=names)


def several_at_once(draft: Draft, first: int) -> Habit | None:
    operator = draft.seek(first, ("=", ":=", "{", ":", "=>"))
    if draft.kinds[first] != NAME or draft.kinds[operator] not in ("=", ":=") or draft.kinds[first - 1] == ",":
        return None
    end = draft.seek(operator + 1, ())
    targets, values = _count(draft, first, operator), _count(draft, operator + 1, end)
    is_field = draft.kinds[first - 1] == "(" or draft.kinds[end] in (")", "}")
    is_field &= not (values == targets and draft.starts_line(first) and draft.starts_line(end))
    if targets == 1 or draft.kinds[first + 1] == NAME or values not in (1, targets) or end == operator + 1 or is_field:
        return None
    changes = [draft.prefixing(first, "("), draft.suffixing(operator - 1, ")")]
    if values > 1:
        changes += [draft.prefixing(operator + 1, "("), draft.suffixing(end - 1, ")")]
    advice = f"write them in parentheses, as in `(a, b) {draft.kinds[operator]} (1, 2);`"
    message = "several variables are declared or assigned only as the parts of a tuple"
    return draft.habit(first, message, advice, changes, names=draft.words[first:operator])


def _count(draft: Draft, first: int, after: int) -> int:
    return 1 + [draft.kinds[one] for one in draft.level(first, after)].count(",")


def step_by_one(draft: Draft, token: int) -> Habit | None:
    """The token is a `+` or a `-`."""
    sign = draft.kinds[token]
    if draft.kinds[token + 1] != sign or not draft.adjoins(token):
        return None
    if draft.kinds[token - 1] in OPERAND_ENDS and draft.adjoins(token - 1):
        if sign == "-" and draft.operand_after(token + 2) > token + 2 and not draft.starts_line(token + 2):
            return None
        first, after = draft.operand_before(token), token + 2
        target = draft.written(first, token)
    else:
        first, after = token, draft.operand_after(token + 2)
        target = draft.written(token + 2, after)
        if sign == "-" or not target:
            return None
    message, spelling = f"there is no operator `{sign * 2}`", f"{target} {sign}= 1"
    is_ended = draft.kinds[after] == ";"
    is_first = draft.starts_statement(first) or draft.kinds[first - 1] in (")", "else")
    if not is_first or not (is_ended or draft.kinds[after] == "}" or draft.starts_line(after)):
        return draft.habit(token, message, f"write `{spelling};` as a statement of its own")
    change = draft.replacing(first, after, spelling + ("" if is_ended else ";"))
    return draft.habit(token, message, f"write `{spelling}`", [change])
