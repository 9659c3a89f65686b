"""The headers of `if`, `while`, `for` and `match`, and the labels of loops."""

from xero_core.diagnostics.record import Change
from xero_core.syntax.habits.draft import Draft, Habit
from xero_core.syntax.habits.types import read_type
from xero_core.syntax.habits.variables import VARIABLE_WORDS
from xero_core.syntax.tokens import ASSIGNMENTS, INTEGER, NAME

_LOOP_WORDS = ("for", "while", "loop")
_FOR_EXAMPLE = "a loop is written as in `for (i in 0..10)`; for any other steps, use `while`"


def indented_block(draft: Draft, header: int, colon: int) -> tuple[list[Change], int] | None:
    """The changes that put braces round the lines under a header that ends in `:`, and the token after those lines."""
    after = colon + 1
    if draft.kinds[colon] != ":" or not draft.starts_line(after):
        return None
    while after < draft.count and draft.layout.indent(after) > draft.layout.indent(header):
        after = draft.after(after)
    if after == colon + 1:
        return None
    end = draft.line_end(draft.ends[after - 1])
    printers = [draft.replacing(one, one + 1, "println") for one in range(colon, after) if _prints_line(draft, one)]
    return [draft.replacing(colon, colon + 1, " {"), *printers, Change(end, end, draft.new_line(header) + "}")], after


def _prints_line(draft: Draft, token: int) -> bool:
    """Whether it is Python's `print`, which ends the line. Xero's does not, and has a `;` after it."""
    if not draft.reads(token, "print", "(") or not draft.starts_line(token) or not draft.is_closed(token + 1):
        return False
    has_own_end = any(draft.reads(one, "end", "=") for one in draft.inside(token + 1))
    return not has_own_end and draft.kinds[draft.after(token + 1)] != ";"


def header(draft: Draft, keyword: int) -> Habit | None:
    word, first = draft.words[keyword], keyword + 1
    end = draft.seek(first, ("{", ":", "=>"))
    while word == "for" and draft.kinds[end] == ";" and draft.kinds[first] != "(" and not draft.starts_line(end + 1):
        end = draft.seek(end + 1, ("{",))
    is_enclosed = draft.kinds[first] == "(" and not (draft.kinds[end] in ("{", ":") and _goes_on(draft, first, end))
    if is_enclosed:
        end = draft.after(first)
    block = indented_block(draft, keyword, end)
    if word == "else" and (end > first or not block):
        return None
    if not (block or is_enclosed or draft.kinds[end] in ("{", "=>")) or (is_enclosed and not draft.is_closed(first)):
        return None
    habit = None if word == "else" else _header(draft, keyword, first + is_enclosed, end - is_enclosed, end)
    if block is None:
        return habit
    habit = habit or draft.habit(end, "a block stands in braces", "write braces round the block")
    changes = (*habit.changes, *block[0]) if habit.changes or habit.advice != _FOR_EXAMPLE else ()
    reach = draft.starts[keyword], draft.starts[block[1]]
    return habit._replace(changes=changes, reach=reach, keeps_meaning=False)


def _goes_on(draft: Draft, first: int, end: int) -> bool:
    """Whether the header is longer than its first parentheses, as in `if (a + b) > c {`."""
    following = draft.kinds[draft.after(first)]
    return draft.after(first) < end and following in ("in", "&&", "||", "==", "!=", "<", ">", "<=", ">=", "%", "*", ".")


def _header(draft: Draft, keyword: int, first: int, after: int, end: int) -> Habit | None:
    """What stands between the parentheses, or would, runs from `first` to `after`. The body starts at `end`."""
    word, reach = draft.words[keyword], (draft.starts[keyword], draft.ends[end])
    names = [draft.words[one] for one in range(first, after) if draft.kinds[one] == NAME]

    def rewritten(message: str, text: str) -> Habit:
        marked = keyword + 1 if first == keyword + 1 else keyword
        return draft.habit(marked, message, f"write `{text}`", [draft.replacing(keyword, end, text)], reach, names)

    if word == "for":
        if draft.words[first:after] in ([], [";", ";"]) and draft.kinds[end] == "{":
            return rewritten("a `for` goes over a range or a container", "loop")
        if text := _counting(draft, first, after, end) or _each(draft, first, after):
            return rewritten("a `for` goes over a range or a container", f"for ({text})")
        if text := _changing_each(draft, first, after):
            return rewritten("a loop changes the elements through a variable with `&`", f"for ({text})")
        kinds = [draft.kinds[one] for one in draft.level(first, after)]
        if ";" in kinds:
            return draft.habit(keyword, "a `for` goes over a range or a container", _FOR_EXAMPLE, (), reach, names)
        if "in" not in kinds and first == keyword + 1 and {"<", ">", "<=", ">=", "!="} & set(kinds):
            return rewritten("a loop with a condition is a `while`", f"while ({draft.written(first, after)})")
        if "in" not in kinds:
            return None
    if draft.words[first] == "let" and draft.kinds[equals := draft.seek(first, ("=", "{"))] == "=":
        test = f"{draft.written(equals + 1, after)} is {draft.written(first + 1, equals)}"
        return rewritten("a pattern is tested with `is`", f"{word} ({test})")
    if first > keyword + 1 or first == after:
        return None
    changes = [Change(draft.ends[keyword], draft.starts[first], " ("), draft.suffixing(after - 1, ")")]
    habit = draft.habit(first, f"expected `(` after `{word}`", f"write parentheses: `{word} (...)`", changes, reach)
    return habit._replace(keeps_meaning=draft.kinds[end] == "{" and draft.kinds[draft.after(end)] != "{")


def _variable(draft: Draft, first: int) -> tuple[int, str]:
    """The loop's variable, past a `let` or a type, and its `&` if it is a reference that may change."""
    if draft.words[first] in (*VARIABLE_WORDS, "const") and draft.words[first + 2] in ("=", ":", "of", "in"):
        return first + 1, ""
    read = read_type(draft, first)
    if read and draft.kinds[read.after] == NAME and draft.kinds[read.after + 1] in ("=", ":", "in"):
        return read.after, "&" * read.text.endswith("&")
    return first, ""


def _each(draft: Draft, first: int, after: int) -> str:
    """For `int x : items`, `let x of items` and `_, x := range items`."""
    name, mark = _variable(draft, first)
    joint = draft.seek(name, (":", "of", ":=", "in"))
    if draft.reads(joint, ":=", "range") and joint == name + 3:
        return f"{draft.written(name, joint).removeprefix('_, ')} in {draft.written(joint + 2, after)}"
    is_foreign = draft.words[joint] in (":", "of") and "in" not in draft.kinds[joint:after]
    if joint == name + 1 and joint + 1 < after and is_foreign:
        return f"{draft.words[name]}{mark} in {draft.written(joint + 1, after)}"
    return ""


def _changing_each(draft: Draft, first: int, after: int) -> str:
    """For `x in &mut items` and `x in items.iter_mut()`. Without the `&` on `x`, the loop would change copies."""
    if not draft.reads(first, NAME, "in"):
        return ""
    if draft.reads(first + 2, "&", "mut"):
        return f"{draft.words[first]}& in {draft.written(first + 4, after)}"
    if draft.reads(after - 4, ".", "iter_mut", "(", ")"):
        return f"{draft.words[first]}& in {draft.written(first + 2, after - 4)}"
    return ""


def _only_counts(draft: Draft, counter: int) -> bool:
    """Whether the variable is used only in loops that set it first, so that each may have its own."""
    name = draft.words[counter]
    head = next((one for one in range(counter, -1, -1) if draft.starts_line(one) and not draft.layout.indent(one)), 0)
    token, end = head, draft.after(draft.seek(head, ("{",))) if draft.kinds[head] == "fn" else head
    is_declared = False
    while token < end:
        if draft.reads(token, "for", "(", name) and draft.kinds[token + 3] in ("=", "in"):
            body = draft.after(token + 1)
            token = draft.after(body) if draft.kinds[body] == "{" else draft.seek(body, ())
        elif draft.words[token] == name and not draft.reads(token + 1, ":", "i32", ";"):
            return False
        else:
            is_declared |= draft.words[token] == name
            token += 1
    return is_declared


def _counting(draft: Draft, first: int, after: int, body: int) -> str:
    """For `int i = 0; i < n; i++`. A range is read once, so the body must leave the counter and the bound alone."""
    token, _ = _variable(draft, first)
    name, stops = draft.words[token], [one for one in draft.level(first, after) if draft.kinds[one] == ";"]
    is_own = draft.kinds[token + 1] == ("=" if token > first else ":=")
    if len(stops) != 2 or not (is_own or (draft.kinds[token + 1] == "=" and _only_counts(draft, token))):
        return ""
    test, step = stops[0] + 1, "".join(draft.words[stops[1] + 1 : after])
    is_up, is_down = (step in (name + sign * 2, sign * 2 + name, f"{name}{sign}=1") for sign in "+-")
    dots = ({"<": "..", "<=": "..="} if is_up else {">": "..-1..", ">=": "..-1..="} if is_down else {}).get(
        draft.kinds[test + 1]
    )
    if draft.reads(stops[1] + 1, name, "+=") and draft.kinds[stops[1] + 3 : after] == [INTEGER] and not is_up:
        stride = draft.words[after - 1]
        dots = {"<": f"..{stride}..", "<=": f"..{stride}..="}.get(draft.kinds[test + 1])
    bound = range(test + 2, stops[1])
    if not dots or draft.words[test] != name or {"&&", "||"} & {draft.kinds[one] for one in bound}:
        return ""
    if any(draft.kinds[one] == "(" and draft.words[one - 1] not in ("len", "size", "length") for one in bound):
        return ""
    watched = {name, *(draft.words[one] for one in bound if draft.kinds[one] == NAME)}
    end = draft.after(body) if draft.kinds[body] == "{" else draft.seek(body, ())
    if any(draft.words[one] in watched and _may_change(draft, one) for one in range(body, end)):
        return ""
    start, type = draft.written(token + 2, stops[0]), read_type(draft, first)
    if type and type.text != "i32" and token > first and draft.words[first] not in VARIABLE_WORDS:
        start = f"{type.text}({start})"
    return f"{name} in {start}{dots}{draft.written(test + 2, stops[1])}"


def _may_change(draft: Draft, name: int) -> bool:
    if draft.kinds[name + 1] == ".":
        return draft.words[name + 2] not in ("len", "size", "length", "get")
    is_stepped = any(draft.reads(one, sign, sign) for one in (name + 1, name - 2) for sign in "+-")
    return is_stepped or draft.kinds[name + 1] in ASSIGNMENTS or draft.kinds[name - 1] == "&"


def label(draft: Draft, first: int) -> Habit | None:
    """A jump out of an inner loop becomes a flag, which is tested after each loop that it leaves."""
    if not draft.reads(first, NAME, ":") or draft.words[first + 2] not in _LOOP_WORDS:
        return None
    body = _body_of(draft, first + 2)
    if body is None:
        return None
    name, after = draft.words[first], draft.after(body)
    inner = {one: _body_of(draft, one) for one in range(body, after) if draft.words[one] in _LOOP_WORDS}
    changes, flags = [draft.removing(first, first + 2)], {}
    tests: dict[Change, None] = {}
    for jump in range(body, after):
        kind = draft.kinds[jump]
        if kind not in ("break", "continue") or not draft.reads(jump + 1, name, ";"):
            continue
        left = [(loop, brace) for loop, brace in inner.items() if brace and brace < jump < draft.after(brace)]
        if not left:
            changes.append(draft.replacing(jump, jump + 2, kind))
            continue
        flag = flags[kind] = f"{kind}_{name.lstrip('_')}"
        text = f"{flag} = true; break;"
        changes.append(
            draft.replacing(jump, jump + 3, text if draft.kinds[jump - 1] in ("{", ";", "}") else f"{{ {text} }}")
        )
        for depth, (loop, brace) in enumerate(left):
            test = f"{draft.new_line(loop)}if ({flag}) {'break' if depth else kind};"
            tests[draft.suffixing(draft.after(brace) - 1, test)] = None
    changes += [draft.suffixing(body, f"{draft.new_line(body + 1)}{flag} := false;") for flag in flags.values()]
    is_plain = all(brace and draft.kinds[loop - 1] in ("{", ";", "}") for loop, brace in inner.items())
    if not is_plain or set(flags.values()) & set(draft.words):
        advice, changes, tests = "leave an inner loop with a flag, or with `return` from a function of its own", [], {}
    else:
        advice = "leave the inner loop with a flag" if flags else "remove the label"
    return draft.habit(first, "a loop has no label", advice, [*changes, *tests], draft.span(first, after))


def _body_of(draft: Draft, keyword: int) -> int | None:
    brace = draft.seek(keyword, ("{",))
    return brace if draft.kinds[brace] == "{" and draft.is_closed(brace) else None


def tested_last(draft: Draft, first: int) -> Habit | None:
    """`do { ... } while (c);`. A `continue` in it would skip the test that replaces the `while`."""
    keyword = draft.after(first + 1)
    if draft.kinds[first + 1] != "{" or not draft.reads(keyword, "while", "("):
        return None
    after = draft.after(keyword + 1)
    test, after = draft.written(keyword + 1, after), after + (draft.kinds[after] == ";")
    gap = draft.new_line(first + 2) if draft.starts_line(keyword - 1) else " "
    changes = [
        draft.replacing(first, first + 1, "loop"),
        draft.suffixing(keyword - 2, f"{gap}if (!{test}) break;"),
        Change(draft.ends[keyword - 1], draft.ends[after - 1], ""),
    ]
    is_sound = "continue" not in draft.kinds[first:keyword]
    advice = "write a `loop` that ends with `if (...) break;`"
    return draft.habit(first, "there is no `do`", advice, changes * is_sound, draft.span(first, after))


def empty_body(draft: Draft, first: int) -> Habit | None:
    if draft.kinds[first - 1] != "{" or draft.kinds[first + 1] != "}" or draft.kinds[first - 2] in ("=", ":=", "=>"):
        return None
    return draft.habit(
        first, "a block may be empty", "remove `pass`", [Change(draft.ends[first - 1], draft.ends[first], "")]
    )
