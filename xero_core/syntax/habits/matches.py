"""Arms that have `->` or `,`, and `switch`."""

from itertools import pairwise

from xero_core.diagnostics.record import Change
from xero_core.syntax.habits.draft import OPERAND_ENDS, Draft, Habit
from xero_core.syntax.habits.functions import ends_function_with_result
from xero_core.syntax.tokens import NAME


def arms(draft: Draft, keyword: int) -> Habit | None:
    """All the arms of one `match` are one mistake."""
    brace = draft.seek(keyword, ("{",))
    if draft.kinds[brace] != "{" or not draft.is_closed(brace):
        return None
    wrong: dict[int, str] = {}
    body, closer = None, draft.after(brace) - 1
    for token in draft.inside(brace):
        kind = draft.kinds[token]
        if body is None and kind in ("->", "=>"):
            body = token + 1
            wrong |= {token: "=>"} if kind == "->" else {}
        elif body is not None and kind in (",", ";"):
            wrong |= {token: ";"} if kind == "," else {}
            body = None
        elif token == body and kind == "{":
            wrong |= {draft.after(token): ""} if draft.kinds[draft.after(token)] == "," else {}
            body = None
    is_left_open = body is not None and body < closer
    if not wrong and not (is_left_open and draft.kinds[closer - 1] in OPERAND_ENDS):
        return None
    changes = [draft.replacing(token, token + 1, text) for token, text in wrong.items()]
    if is_left_open:
        changes.append(draft.suffixing(closer - 1, ";"))
    if ends_function_with_result(draft, keyword, closer + 1) and "return" not in draft.kinds[brace:closer]:
        changes += [draft.prefixing(keyword, "return "), draft.suffixing(closer, ";")]
    marked = min(wrong, default=closer)
    advice = "write `=>` after each pattern" if wrong.get(marked) == "=>" else "end each arm with `;`"
    reach = draft.starts[brace], draft.ends[closer + (draft.kinds[closer + 1] == ";")]
    return draft.habit(marked, 'an arm is written as in `0 => "none";`', advice, changes, reach)


def switch(draft: Draft, keyword: int) -> Habit | None:
    brace = draft.after(keyword + 1)
    if draft.kinds[keyword + 1] != "(" or draft.kinds[brace] != "{" or not draft.is_closed(brace):
        return None
    changes = _arms_of_cases(draft, brace)
    advice = "write a `match`" if changes else "write a `match`, as in `match (n) { 1 | 2 => f(); else => g(); }`"
    changes = changes and [draft.replacing(keyword, keyword + 1, "match"), *changes]
    return draft.habit(keyword, "there is no `switch`", advice, changes, draft.span(keyword, draft.after(brace)))


def _arms_of_cases(draft: Draft, brace: int) -> list[Change]:
    """There are none if a case runs on into the next, or is left by a `break` before its end."""
    closer = draft.after(brace) - 1
    labels = [one for one in draft.inside(brace) if draft.words[one] in ("case", "default")]
    changes, patterns = [], []
    first = brace + 1
    for label, following in pairwise([*labels, closer]):
        colon = draft.seek(label, (":",))
        if draft.kinds[colon] != ":":
            return []
        patterns.append(draft.written(label + 1, colon))
        if colon + 1 == following < closer:
            continue
        has_break = draft.reads(following - 2, "break", ";") and draft.kinds[following - 3] in (":", ";", "}")
        last = following - 2 * has_break
        starts = [one for one in draft.level(colon + 1, last) if draft.kinds[one - 1] in (":", ";", "}")]
        is_left = has_break or following == closer or (starts and draft.kinds[starts[-1]] in ("return", "continue"))
        if not is_left or "break" in draft.kinds[colon:last] or (not all(patterns) and following < closer):
            return []
        changes.append(draft.replacing(first, colon + 1, f"{' | '.join(patterns) if all(patterns) else 'else'} => {{"))
        ending = draft.new_line(label) + "}" if draft.starts_line(following - 2) else " }"
        changes.append(Change(draft.ends[last - 1], draft.ends[following - 1], ending))
        first, patterns = following, []
    if labels and draft.words[labels[-1]] == "case" and draft.kinds[labels[-1] + 1] != NAME:
        changes.append(draft.suffixing(closer - 1, f"{draft.new_line(labels[-1])}else => {{}}"))
    return changes if labels[:1] == [brace + 1] else []
