"""What stands at the top of a file: `import`, `package`, `using`, and the words before a declaration."""

from xero_core.diagnostics.record import Change
from xero_core.syntax.habits.draft import Draft, Habit
from xero_core.syntax.habits.loops import indented_block
from xero_core.syntax.habits.types import read_type
from xero_core.syntax.habits.variables import MODIFIERS
from xero_core.syntax.tokens import NAME, STRING

_KEYWORDS = {"class": "struct", "interface": "trait"}


def import_line(draft: Draft, first: int) -> Habit | None:
    word, after = draft.words[first], draft.layout.next_line_head(first)
    after = next((one + 1 for one in range(first, after) if draft.kinds[one] == ";"), after)
    is_own = word == "use" and not draft.reads(first + 1, "std", "::")
    if word == "import" and draft.kinds[first + 1] == "(" and draft.is_closed(first + 1):
        after = draft.after(first + 1)
    elif is_own or first + 1 == after or draft.kinds[first + 1] not in (NAME, STRING):
        return None
    reach, words = (
        draft.span(first, after),
        [one.strip('"') for one in draft.words[first + 1 : after] if one not in (";", "(", ")")],
    )
    if word == "package" or words[:1] in (["namespace"], ["std"], ["java"]) or words == ["fmt"]:
        message = "this is not needed: each file is a module, and `println`, `array`, `map` and `set` are built in"
        return draft.habit(first, message, "remove this line", [draft.removing(first, after)], reach)
    if word == "mod" and not draft.reads(first + 1, NAME, ";"):
        return None
    members: list[str] = []
    if word == "from":
        if "import" not in words:
            return None
        words, members = words[: words.index("import")], words[words.index("import") + 1 :]
    parts = [one for one in words if one not in (".", "::")]
    message, head = "a module is imported with `use`", parts and draft.surroundings.path_of_module(parts[0])
    if not head or not all(one.isidentifier() or one == "," for one in parts + members) or "," in parts:
        return draft.habit(first, message, "write it as in `use xero::math;`", (), reach, parts + members)
    text = "::".join([head, *parts[1:]]).replace("::as::", " as ")
    listed = " ".join(members).replace(" ,", ",")
    text = f"use {text}::{{{listed}}};" if "," in members else f"use {text}::{listed};" if members else f"use {text};"
    return draft.habit(first, message, f"write `{text}`", [draft.replacing(first, after, text)], reach, parts + members)


def word_before_declaration(draft: Draft, first: int) -> Habit | None:
    word = draft.words[first]
    if word in _KEYWORDS and draft.reads(first + 1, NAME, "{"):
        changes = [draft.replacing(first, first + 1, _KEYWORDS[word])]
        reach = draft.span(first, first + 2)
        return draft.habit(first, f"there is no `{word}`", f"write `{_KEYWORDS[word]}`", changes, reach)
    following = draft.words[first + 1]
    is_declaration = following in ("struct", "enum", "const", "use", "trait", *_KEYWORDS) or draft.reads(
        first + 1, NAME, ":"
    )
    if word not in MODIFIERS or not is_declaration or draft.starts_line(first + 1):
        return None
    names = draft.words[first + 1 : first + 3]
    habit = draft.habit(
        first, f"a declaration has no `{word}`", f"remove `{word}`", [draft.removing(first, first + 1)], names=names
    )
    return habit._replace(keeps_meaning=word in ("pub", "public", "export"))


def indented_class(draft: Draft, first: int) -> Habit | None:
    """Python's. It has no rewrite, since nothing says what the fields' types are."""
    colon = draft.after(first + 2) if draft.kinds[first + 2] == "(" else first + 2
    block = indented_block(draft, first, colon) if draft.kinds[first + 1] == NAME else None
    if not block:
        return None
    name = draft.words[first + 1]
    advice = f"write `struct {name} {{ ... }}`, with fields as in `size: i32;` and methods that do not list `self`"
    return draft.habit(first, "there is no `class`", advice, (), (draft.starts[first], draft.starts[block[1]]), [name])


def struct_after_name(draft: Draft, first: int) -> Habit | None:
    """`type point struct { x int }`."""
    brace = first + 3
    if not draft.reads(first + 1, NAME, "struct", "{") or not draft.is_closed(brace):
        return None
    name, after, token = draft.words[first + 1], draft.after(brace), brace + 1
    changes = [draft.replacing(first, brace, f"struct {name}")]
    while draft.kinds[token] == NAME and (read := read_type(draft, token + 1)):
        end = read.after + (draft.kinds[read.after] == ";")
        changes.append(draft.replacing(token, end, f"{draft.words[token]}: {read.text};"))
        token = end
    message = "a struct is declared as in `struct point { x: i32; }`"
    return draft.habit(
        first, message, f"write `struct {name}`", changes, draft.span(first, after), draft.words[first:after]
    )


def named_struct(draft: Draft, first: int) -> Habit | None:
    """`typedef struct { ... } point;`, and the same with `enum`."""
    keyword, brace = draft.words[first + 1], first + 2 + (draft.kinds[first + 2] == NAME)
    if keyword not in ("struct", "enum") or draft.kinds[brace] != "{" or not draft.is_closed(brace):
        return None
    after = draft.after(brace)
    if not draft.reads(after, NAME, ";"):
        return None
    text = f"{keyword} {draft.words[after]}"
    changes = [draft.replacing(first, brace, text), Change(draft.ends[after - 1], draft.ends[after + 1], "")]
    reach = draft.span(first, after + 2)
    return draft.habit(first, "there is no `typedef`", f"write `{text}`", changes, reach, [draft.words[after]])
