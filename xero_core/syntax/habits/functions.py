"""The headers of functions, results without `return`, and methods in an `impl`."""

import re

from xero_core.diagnostics.record import Change, changed_text
from xero_core.syntax.habits.draft import Draft, Habit
from xero_core.syntax.habits.loops import indented_block
from xero_core.syntax.habits.types import ReadType, is_type_name, read_type
from xero_core.syntax.habits.variables import MODIFIERS
from xero_core.syntax.lexer import lex
from xero_core.syntax.tokens import KEYWORDS, NAME

_FUNCTION_WORDS = ("fn", "def", "func", "function", "fun")
_MESSAGE = "a function is declared as in `fn name(count: i32) -> i32 {`"
_RECEIVERS = (["self"], ["&", "self"], ["&", "mut", "self"], ["mut", "self"])


def function_header(draft: Draft, first: int) -> Habit | None:
    start = first
    while draft.words[start] in MODIFIERS:
        start += 1
    leading = None if draft.words[start] in _FUNCTION_WORDS else read_type(draft, start)
    is_typed = leading and is_type_name(draft, draft.words[start + 2 * draft.reads(start, "std", "::")])
    name = leading.after if leading else start + 1
    if not (is_typed or draft.words[start] in _FUNCTION_WORDS) or draft.kinds[name] != NAME or draft.starts_line(name):
        return None
    opener, generics = name + 1, ""
    if draft.kinds[opener] == "<" and draft.kinds[closer := draft.seek(opener, (">", "("))] == ">":
        opener, generics = closer + 1, f"[={draft.written(opener + 1, closer)}=]"
    if draft.kinds[opener] != "(" or not draft.is_closed(opener):
        return None
    end = draft.after(opener)
    has_mark = draft.kinds[end] in ("->", ":") and not draft.starts_line(end + 1)
    trailing = None if leading or draft.starts_line(end) else read_type(draft, end + has_mark)
    end = trailing.after if trailing else end
    block = indented_block(draft, first, end)
    if leading and draft.kinds[end] == ";" and not draft.layout.indent(first) and _is_defined(draft, name):
        message = "a function may be called before its declaration, and needs no prototype"
        return draft.habit(first, message, "remove this line", [draft.removing(first, end + 1)])
    if draft.kinds[end] != "{" and not block:
        return None
    result = (trailing or leading or ("none",))[0]
    after = block[1] if block else draft.after(end)
    reach = draft.starts[first], draft.starts[after] if block or draft.kinds[start] != "fn" else draft.ends[end]
    parameters = _parameters(draft, opener)
    names = draft.words[name:end]
    if parameters is None or (result == "none" and start < name and _returns_value(draft, end, after)):
        advice = "write `fn`, and the types of the parameters and of the result"
        return None if draft.kinds[start] == "fn" else draft.habit(first, _MESSAGE, advice, (), reach, names)
    is_static = "static" in draft.words[first:start] and (draft.kinds[start] == "fn" or draft.layout.indent(first) > 0)
    text = f"{'static ' * is_static}fn {draft.words[name]}{generics}({', '.join(parameters)})"
    text += "" if result == "none" else f" -> {result}"
    new, old = lex(text).kinds, [draft.kinds[one] for one in range(first, end) if not draft.reads(one, ",", ")")]
    if new[:-1] == old and draft.kinds[start] == "fn" and not block:
        return None
    changes = [draft.replacing(first, end, text), *(block[0] if block else ())]
    marked = next((one for one in range(first, end) if draft.kinds[one] != new[min(one - first, len(new) - 1)]), end)
    return draft.habit(marked, _MESSAGE, f"write `{text}`", changes, reach, names)


def _is_defined(draft: Draft, name: int) -> bool:
    """Whether the file has a function of this name with a body, in either language's form."""
    return draft.surroundings.has_match(rf"\w[ *]+{re.escape(draft.words[name])} *\([^;{{}}]*\{{")


def _returns_value(draft: Draft, first: int, after: int) -> bool:
    return any(draft.kinds[one] == "return" and draft.kinds[one + 1] not in (";", "}") for one in range(first, after))


def _parameters(draft: Draft, opener: int) -> list[str] | None:
    """Each as Xero writes it. None if one has no type."""
    found, token, closer = [], opener + 1, draft.after(opener) - 1
    while token < closer and not draft.reads(token, "void", ")"):
        if receiver := _receiver_at(draft, token):
            token += receiver
        else:
            token += draft.words[token] == "mut"
            last = token
            while draft.reads(last, NAME, ","):
                last += 2
            if last > token and draft.kinds[last + 1] != ":" and (shared := read_type(draft, last + 1)):  # `a, b int`
                found += [f"{draft.words[one]}: {shared.text}" for one in range(token, last, 2)]
                token = last
            read = read_type(draft, token)
            if read and draft.reads(read.after, "*", NAME) and _points_to_one(draft, read.after + 1, closer + 1):
                read = ReadType(read.text + "&", read.after + 1)
            if read and draft.kinds[read.after] == NAME and not is_type_name(draft, draft.words[read.after]):
                name, token = read.after, read.after + 1
            elif draft.kinds[token] == NAME and (read := read_type(draft, token + 1 + (draft.kinds[token + 1] == ":"))):
                name, token = token, read.after
            else:
                return None
            rest = draft.seek(token, (",",)) if draft.kinds[token] in ("=", "...") else token
            found.append(f"{draft.words[name]}: {read.text}{draft.text[draft.ends[token - 1] : draft.ends[rest - 1]]}")
            token = rest
        if token < closer and draft.kinds[token] != ",":
            return None
        token += 1
    return found


def _points_to_one(draft: Draft, name: int, body: int) -> bool:
    """Whether a pointer is only followed, as in `*p` and `p->x`, and so does what a reference does."""
    return all(
        (draft.kinds[one - 1] == "*" and draft.kinds[one + 1 : one + 3] not in (["+", "+"], ["-", "-"]))
        or draft.kinds[one + 1] == "->"
        for one in range(body, draft.after(body))
        if draft.words[one] == draft.words[name]
    )


def _receiver_at(draft: Draft, token: int) -> int:
    """How many tokens a `self` parameter takes here."""
    return next(
        (len(one) for one in _RECEIVERS if draft.reads(token, *one) and draft.kinds[token + len(one)] in (",", ")")), 0
    )


def ends_function_with_result(draft: Draft, first: int, after: int) -> bool:
    """Whether the run is the last statement of a function that has a `->`."""
    if draft.kinds[after] != "}" or draft.kinds[first - 1] not in ("{", ";", "}"):
        return False
    token = draft.before(after + 1)
    while token > 0 and not draft.starts_statement(token) and draft.kinds[token] != "->":
        token = draft.before(token)
    return draft.kinds[token] == "->" and "fn" in draft.kinds[draft.layout.line_head(token) : token]


def last_value(draft: Draft, first: int) -> Habit | None:
    """A function's result without `return`, or an `if` as a block's value without parentheses."""
    kind = draft.kinds[first]
    if (
        kind in KEYWORDS - {"if", "true", "false"}
        or kind in ("{", "}", ";")
        or draft.kinds[first - 1] not in ("{", ";", "}")
    ):
        return None
    after = draft.seek(first, (":=", "=", "+=", "-=", "*=", ","))
    while kind == "if" and draft.kinds[after] in ("else", "elif"):
        after = draft.seek(after, ())
    if draft.kinds[after] != "}" or draft.words[first] == "loop":
        return None
    gives_value = draft.kinds[after - 1] != "}" or draft.kinds[after - 2] not in ("{", ";", "}")
    if not gives_value or (kind == "if" and "else" not in draft.kinds[first:after]):
        return None
    if kind == "if" and _leaves(draft, first, after):
        return None
    if draft.kinds[after - 1] not in (NAME, "}", ")", "]", "?") and draft.operand_after(after - 1) < after:
        return None
    reach = draft.span(first, after + 1 + (draft.kinds[after + 1] == ";"))
    if ends_function_with_result(draft, first, after):
        changes = [draft.prefixing(first, "return "), draft.suffixing(after - 1, ";")]
        habit = draft.habit(
            first, "a function gives its result with `return`", "write `return` and `;`", changes, reach
        )
        return habit._replace(mark=draft.span(first, after))
    if kind != "if" or draft.kinds[draft.before(after + 1) - 1] not in (":=", "=", "(", ",", "return"):
        return None
    changes = [draft.prefixing(first, "("), draft.suffixing(after - 1, ")")]
    message = "this `if` is a statement, and not the block's value"
    return draft.habit(first, message, "put it in parentheses", changes, reach)


def _leaves(draft: Draft, first: int, after: int) -> bool:
    """Whether the last branch of an `if` jumps away, and so has no value."""
    last = draft.inside(draft.before(after)) if draft.kinds[after - 1] == "}" else draft.level(first, after)
    return any(draft.kinds[one] in ("return", "break", "continue") for one in last)


def implementation(draft: Draft, keyword: int) -> Habit | None:
    """`impl point { ... }`, or `impl shape for point { ... }`: a type has a trait by having its methods."""
    brace = draft.seek(keyword, ("{",))
    if brace == keyword + 1 or draft.kinds[brace] != "{":
        return None
    is_closed = draft.is_closed(brace)
    owner, after = draft.words[brace - 1], draft.after(brace) if is_closed else brace + 1
    message, reach = "methods stand inside their type", draft.span(keyword, after)
    methods = [one for one in draft.inside(brace) if draft.kinds[one] == "fn"]
    names = [draft.words[one + 1] for one in methods]
    place = draft.surroundings.closing_brace_of(owner) if is_closed else None
    if place is None:
        return draft.habit(keyword, message, "move them into the `struct` or `enum`", (), reach, names)
    changes = []
    for method in methods:
        first = method - (draft.words[method - 1] == "pub")
        if not _receiver_at(draft, draft.seek(method, ("(",)) + 1):
            changes.append(draft.prefixing(first, "static "))
        if header := function_header(draft, first):
            changes += [one._replace(text=one.text.replace("Self", owner)) for one in header.changes]
    selves = [draft.replacing(one, one + 1, owner) for one in range(brace, after) if draft.words[one] == "Self"]
    changes += [one for one in selves if not any(other.start <= one.start < other.end for other in changes)]
    moved = Change(place, place, changed_text(draft.text, changes, draft.ends[brace], draft.starts[after - 1]))
    return draft.habit(
        keyword, message, f"move them into `{owner}`", [moved, draft.removing(keyword, after)], reach, names
    )


def several_results(draft: Draft, keyword: int) -> Habit | None:
    comma, after = draft.seek(keyword + 1, (",",)), draft.seek(keyword + 1, ("=>",))
    if draft.kinds[comma] != "," or comma == keyword + 1 or draft.kinds[after - 1] == "," or draft.kinds[after] == "=>":
        return None
    changes = [draft.prefixing(keyword + 1, "("), draft.suffixing(after - 1, ")")]
    return draft.habit(comma, "several results are a tuple", "write them in parentheses", changes)
