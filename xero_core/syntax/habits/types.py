"""Types as other languages write them: `Vec<i32>`, `int[]`, `&mut String`, `map[string]int`."""

from typing import Final, NamedTuple

from xero_core.syntax.habits.draft import Draft, Habit
from xero_core.syntax.tokens import INTEGER, NAME

_THEIR_NAMES = {
    "i8": "int8 int8_t",
    "i16": "short int16 int16_t",
    "i32": "int Int Integer int32 int32_t",
    "i64": "long Long int64 int64_t usize isize size_t",
    "u8": "byte uint8 uint8_t",
    "u16": "uint16 uint16_t ushort",
    "u32": "uint uint32 uint32_t unsigned",
    "u64": "uint64 uint64_t ulong",
    "f32": "float32",
    "f64": "float double Double float64 number",
    "bool": "boolean Boolean",
    "char": "rune Character",
    "string": "str String",
    "none": "void None",
    "array": "Vec vector list List ArrayList Array VecDeque",
    "map": "dict Dict HashMap Map unordered_map",
    "set": "HashSet Set unordered_set",
    "option": "Option Optional optional",
    "result": "Result",
}
TYPE_NAMES: Final = {theirs: ours for ours, names in _THEIR_NAMES.items() for theirs in names.split()}
"""Xero's name for each type of another language."""

_C_SIZES = {"long": 64, "short": 16, "char": 8}
_DEEPEST = 8


class ReadType(NamedTuple):
    text: str
    """As Xero writes it."""
    after: int


def is_type_name(draft: Draft, word: str) -> bool:
    return word in TYPE_NAMES or word in _THEIR_NAMES or draft.surroundings.has_type(word)


def type_name(draft: Draft, word: str) -> str:
    return word if draft.surroundings.declares(word) else TYPE_NAMES.get(word, word)


def read_type(draft: Draft, token: int) -> ReadType | None:
    """The type that starts at the token, in any language's style."""
    reader = _Reader(draft, token)
    text = reader.type(0)
    return ReadType(text, reader.token) if text and not reader.has_half_closer else None


def written_type(draft: Draft, token: int) -> Habit | None:
    """The token is the `:` or `->` before it."""
    first = token + 1
    read = read_type(draft, first)
    if not read or not (draft.kinds[first] == "&" or {"<", "["} & set(draft.kinds[first : read.after])):
        return None
    is_declared = draft.kinds[token] == "->" or (draft.kinds[token - 1] == NAME and draft.kinds[token - 2] != "[")
    if (
        not is_declared
        or draft.kinds[read.after] not in ("=", ";", ",", ")", "{", "}")
        or draft.kinds[token - 2] == "?"
    ):
        return None
    marked = next(one for one in range(first, read.after) if draft.kinds[one] in ("<", "[", "&"))
    message = f"`{draft.written(first, read.after)}` is not how a type is written"
    return draft.habit(marked, message, f"write `{read.text}`", [draft.replacing(first, read.after, read.text)])


class _Reader:
    """Each method gives the empty text for what is no type."""

    def __init__(self, draft: Draft, token: int) -> None:
        self._draft = draft
        self.token = token
        self.has_half_closer = False
        """The first half of a `>>` has been taken."""

    def type(self, depth: int) -> str:
        if depth > _DEEPEST:
            return ""
        is_constant = self._accept("const")
        if self._accept("&"):
            is_changed = self._accept("mut")
            inner = self.type(depth + 1)
            return inner and (inner if inner == "string" and not is_changed else inner + "&")
        text = self._bracketed(depth) if self._draft.kinds[self.token] in ("[", "(") else self._named(depth)
        while text and not self.has_half_closer and self._accept("[", "]"):
            text = f"array[={text}=]"
        if text == "char" and self._accept("*"):
            return "string"
        return text + "&" if text and not self.has_half_closer and self._accept("&") and not is_constant else text

    def _bracketed(self, depth: int) -> str:
        if self._accept("("):
            parts = [] if self._accept(")") else self._list(")", depth)
            return "" if parts is None or len(parts) == 1 else f"({', '.join(parts)})"
        if self._accept("[", "]"):
            element = self.type(depth + 1)
            return element and f"array[={element}=]"
        self.token += 1
        element = self.type(depth + 1)
        if element and self._accept(";"):
            element += f", {self._draft.words[self.token]}"
            self.token += 1
        return f"array[={element}=]" if element and self._accept("]") else ""

    def _named(self, depth: int) -> str:
        draft = self._draft
        self._accept("std", "::")
        first = self.token
        if not self._accept(NAME):
            return ""
        while self._accept("::", NAME):
            pass
        name = draft.written(first, self.token)
        if name in ("unsigned", "long", "short"):
            while any(self._accept(word) for word in ("long", "short", "char", "int")):
                pass
            words = draft.words[first : self.token]
            bits = next((size for word, size in _C_SIZES.items() if word in words), 32)
            return f"{'u' if name == 'unsigned' else 'i'}{bits}"
        name = type_name(draft, name)
        closer = {"<": ">", "[": "]", "[=": "=]"}.get(draft.kinds[self.token])
        if closer is None or draft.reads(self.token, "[", "]") or draft.starts_line(self.token):
            return name
        self.token += 1
        arguments = self._list(closer, depth)
        if arguments and name == "map" and len(arguments) == 1:
            arguments.append(self.type(depth + 1))
        if not arguments or not all(arguments):
            return ""
        return f"array[={name}, {arguments[0]}=]" if arguments[0].isdigit() else f"{name}[={', '.join(arguments)}=]"

    def _list(self, closer: str, depth: int) -> list[str] | None:
        parts: list[str] = []
        while not parts or (not self.has_half_closer and self._accept(",")):
            is_size = self._draft.kinds[self.token] == INTEGER
            parts.append(self._draft.words[self.token] if is_size else self.type(depth + 1))
            self.token += is_size
        if closer == ">" and self._draft.kinds[self.token] == ">>":
            self.token += self.has_half_closer
            self.has_half_closer = not self.has_half_closer
        elif not self._accept(closer):
            return None
        return parts if all(parts) else None

    def _accept(self, *wanted: str) -> bool:
        is_there = self._draft.reads(self.token, *wanted)
        self.token += len(wanted) * is_there
        return is_there
