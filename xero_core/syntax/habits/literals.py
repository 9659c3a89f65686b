"""Literals: `point { x: 1 }`, `{1, 2}`, `vec![1]`, `[]int{1}`, `'text'`, `10u64`."""

import re

from xero_core.diagnostics.record import Change
from xero_core.syntax.habits.draft import BEFORE_A_VALUE, Draft, Habit
from xero_core.syntax.habits.types import read_type
from xero_core.syntax.tokens import NAME, STRING

_SUFFIXED = re.compile(r"(\d[\d_]*?(?:\.\d+)?)_?([iu](?:8|16|32|64)|f32|f64|[fF]|[lL]{1,2})")
_SUFFIX_TYPES = {"f": "f32", "l": "i64", "ll": "i64"}
_TEMPLATE = re.compile(r'`((?:[^`"{}\\\r\n]|(?<=\$)\{[^`"{}:\r\n]+\})*)`')


def braced_literal(draft: Draft, brace: int) -> Habit | None:
    """`point { x: 1 }`, `{1, 2}` and `{"a": 1}`."""
    has_fields = draft.kinds[brace + 1] == NAME and draft.kinds[brace + 2] in (":", ",")
    is_struct = draft.kinds[brace - 1] in (NAME, "=]") and has_fields and not _opens_function(draft, brace)
    if not (is_struct or draft.kinds[brace - 1] in BEFORE_A_VALUE) or not draft.is_closed(brace):
        return None
    after, kinds = draft.after(brace), {one: draft.kinds[one] for one in draft.inside(brace)}
    if ";" in kinds.values() or "=>" in kinds.values():
        return None
    reach = draft.statements_around(brace, after)
    if is_struct:
        if draft.words[draft.operand_before(brace) - 1] in ("struct", "class", "enum", "interface") or "struct" in (
            draft.kinds[draft.layout.line_head(brace) : brace][-8:] if draft.kinds[brace - 1] == "=]" else ()
        ):
            return None
        colons = [one for one, kind in kinds.items() if kind == ":" and draft.kinds[one - 2] in ("{", ",")]
        changes = [Change(draft.ends[one - 1], draft.starts[one + 1], " = ") for one in colons]
        lone = [one for one in kinds if draft.kinds[one - 1] in ("{", ",") and draft.kinds[one + 1] in (",", "}")]
        changes += [draft.suffixing(one, f" = {draft.words[one]}") for one in lone if kinds[one] == NAME]
        advice = "write `=` for `:`" if colons else "write each field's value"
        return draft.habit(brace + 2, "a field is given as in `x = 1`", advice, changes, reach)
    if not kinds and draft.reads(brace - 2, "=]", "="):
        change = Change(draft.ends[brace - 2], draft.ends[brace + 1], "")
        return draft.habit(brace, "a container starts empty", "remove the initializer", [change], reach)
    if "," not in kinds.values() and draft.kinds[brace + 1 : brace + 3] != [STRING, ":"]:
        return None
    message = 'an array is written as `[1, 2]`, a map as `["a": 1]`, and a struct as `point { x = 1 }`'
    has_plain_type = draft.kinds[brace - 2] == NAME and draft.kinds[brace - 3] in (":", NAME)
    type_name = draft.words[brace - 2 - (draft.kinds[brace - 3] == NAME)]
    if has_plain_type and (named := draft.naming_fields(type_name, brace)):
        return draft.habit(brace, message, "name the type and each field", named, reach)
    if has_plain_type or draft.reads(brace + 1, NAME, ":") or "=" in kinds.values():
        return draft.habit(brace, message, "", (), reach)
    changes = [draft.replacing(brace, brace + 1, "["), draft.replacing(after - 1, after, "]")]
    return draft.habit(brace, message, "write square brackets", changes, reach)


def _opens_function(draft: Draft, brace: int) -> bool:
    """Whether what stands before the brace is a function's result type."""
    name = draft.before(brace)
    return draft.kinds[draft.operand_before(name + (draft.kinds[name] != "[=")) - 1] == "->"


def repeated_element(draft: Draft, bracket: int) -> Habit | None:
    """`[0; n]`."""
    stop, after = draft.seek(bracket + 1, (",",)), draft.after(bracket)
    if draft.kinds[bracket - 1] not in BEFORE_A_VALUE or draft.kinds[stop] != ";" or not draft.is_closed(bracket):
        return None
    if stop in (bracket + 1, after - 2) or draft.seek(stop + 1, (",",)) != after - 1:
        return None
    text = _filled(draft, bracket, stop)
    changes = [draft.replacing(bracket, after, text)]
    reach = draft.statements_around(bracket, after)
    return draft.habit(stop, "an array's literal lists every element", f"write `{text}`", changes, reach)


def _filled(draft: Draft, bracket: int, stop: int) -> str:
    return f"xero::seq::filled({draft.written(stop + 1, draft.after(bracket) - 1)}, {draft.written(bracket + 1, stop)})"


def array_macro(draft: Draft, token: int) -> Habit | None:
    """`vec![1, 2]` and `vec![0; n]`."""
    if not draft.reads(token + 1, "!", "[") or not draft.is_closed(token + 2):
        return None
    after, stop = draft.after(token + 2), draft.seek(token + 3, ())
    text = draft.written(token + 2, after)
    if draft.kinds[stop] == ";":
        text = _filled(draft, token + 2, stop)
    reach = draft.statements_around(token, after)
    advice = f"write `{text}`" if draft.kinds[stop] == ";" else "remove `vec!`"
    return draft.habit(
        token, "an array is written as in `[1, 2]`", advice, [draft.replacing(token, after, text)], reach
    )


def single_quotes(draft: Draft, token: int) -> Habit | None:
    word = draft.words[token]
    if len(word) < 4 or word[0] != "'" or word[-1] != "'" or "\\" in word or '"' in word:
        return None
    changes = [draft.replacing(token, token + 1, f'"{word[1:-1]}"')]
    habit = draft.habit(token, "a char holds one code point", "write a string in double quotes", changes)
    return habit._replace(reach=habit.mark)


def backquotes(draft: Draft, token: int) -> Habit | None:
    found = _TEMPLATE.match(draft.text, draft.starts[token])
    if found is None:
        return None
    text = "f" * ("${" in found[1]) + '"' + found[1].replace("${", "{") + '"'
    change = Change(*found.span(), text)
    return draft.habit(token, "a string stands in double quotes", f"write `{text}`", [change], found.span())


def suffixed_number(draft: Draft, token: int) -> Habit | None:
    found = _SUFFIXED.fullmatch(draft.words[token])
    if found is None:
        return None
    text = f"{_SUFFIX_TYPES.get(found[2].lower(), found[2])}({found[1]})"
    change = draft.replacing(token, token + 1, text)
    return draft.habit(token, "a number has no suffix", f"write `{text}`", [change], change[:2])


def typed_container(draft: Draft, token: int) -> Habit | None:
    """`:= []int{1, 2}` and `:= array<i32>()`. The token is the `:=`."""
    first = token + 1 + (draft.words[token + 1] == "new")
    read = read_type(draft, first)
    if not read or not ("<" in draft.kinds[first : read.after] or draft.reads(first, "[", "]", NAME)):
        return None
    opener, after = read.after, draft.after(read.after)
    if not (draft.reads(opener, "(", ")") or draft.kinds[opener] == "{") or not draft.is_closed(opener):
        return None
    text = f": {read.text}" + (f" = [{draft.written(opener + 1, after - 1)}]" if after > opener + 2 else "")
    change = Change(draft.ends[token - 1], draft.ends[after - 1], text)
    advice = f"write `{draft.words[token - 1]}: {read.text}`"
    return draft.habit(first, "a container's type is written after its variable", advice, [change])
