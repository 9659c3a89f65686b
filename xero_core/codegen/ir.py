"""A small writer of LLVM IR text, which knows nothing of Xero."""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Final, NamedTuple, TypeVar

_Case = TypeVar("_Case")

_UNPRINTABLE: Final = re.compile(rb'[^ -~]|["\\]')
_LONGEST_BLOCK: Final = 200
"""A block is split after this many lines, since parts of LLVM take time that is quadratic in its length."""
_MOST_INLINED_CALLS: Final = 200
"""How many of a function's calls may be inlined outside loops, and how many inside. Thousands would stall LLVM."""
_RARELY_NOT: Final = ', !prof !{!"branch_weights", i32 200, i32 1}'
"""Marks a jump as rare, but not so rare that LLVM would treat its target as cold and stop inlining there."""


class Value(NamedTuple):
    type: str
    text: str

    def __str__(self) -> str:
        return f"{self.type} {self.text}"


NULL: Final = Value("ptr", "null")
TRUE: Final = Value("i1", "true")
FALSE: Final = Value("i1", "false")


def i64(number: int) -> Value:
    return Value("i64", str(number))


def float_text(number: float) -> str:
    """Exact, for both `float` and `double`."""
    return "0x" + struct.pack(">d", number).hex().upper()


def encoded(text: str) -> bytes:
    """A file's name may hold surrogates: each for a byte that is not UTF-8, or else half of a pair."""
    try:
        return text.encode(errors="surrogateescape")
    except UnicodeEncodeError:
        return text.encode(errors="surrogatepass")


def quoted(data: bytes) -> str:
    return '"' + _UNPRINTABLE.sub(lambda match: b"\\%02X" % match[0][0], data).decode() + '"'


class Metadata:
    """Numbered nodes. Equal ones are written once."""

    def __init__(self) -> None:
        self._numbers: dict[str, str] = {}
        self.lines: list[str] = []

    def node(self, text: str) -> str:
        number = self._numbers.get(text)
        if number is None:
            number = self._numbers[text] = self.reserve()
            self.fill(number, text)
        return number

    def distinct(self, text: str) -> str:
        number = self.reserve()
        self.fill(number, f"distinct {text}")
        return number

    def reserve(self) -> str:
        """The number of a node that must be named before it can be written."""
        self.lines.append("")
        return f"!{len(self.lines) - 1}"

    def fill(self, number: str, text: str) -> None:
        self.lines[int(number[1:])] = f"{number} = {text}"


class FunctionWriter:
    """The body of one function. After a terminator it is unreachable until a block that something branches to."""

    def __init__(self) -> None:
        self.suffix = ""
        """Put after every instruction: its debug location."""
        self.attachment = ""
        """Put before the body: the function's debug information, which a declaration must not have."""
        self.is_reachable = True
        self.is_in_loop = False
        self._calls = [0, 0]
        self._allocas: list[str] = []
        self._lines: list[str] = []
        self._cold_lines: list[str] = []
        self._targets: set[str] = set()
        self._count = 0
        self._block_start = 0

    def body(self) -> str:
        return "\n".join([self.attachment + "{\nentry:", *self._allocas, *self._lines, *self._cold_lines, "}"])

    def fresh(self, hint: str = "") -> str:
        self._count += 1
        return f"%{hint}.{self._count}"

    def note(self, text: str) -> None:
        """A line that is no instruction."""
        self._lines.append(f"  {text}")

    def do(self, instruction: str) -> None:
        self._lines.append(f"  {instruction}{self.suffix}")

    def value(self, type: str, instruction: str) -> Value:
        self._count += 1
        name = f"%v{self._count}"
        self._lines.append(f"  {name} = {instruction}{self.suffix}")
        return Value(type, name)

    def alloca(self, type: str, alignment: int = 8, hint: str = "") -> Value:
        name = self.fresh(hint or "slot")
        self._allocas.append(f"  {name} = alloca {type}, align {alignment}")
        return Value("ptr", name)

    @contextmanager
    def at_entry(self) -> Iterator[None]:
        """Code that runs before all else. It has no source line, or a breakpoint on that line would stop there."""
        lines, suffix = self._lines, self.suffix
        self._lines, self.suffix = self._allocas, ""
        yield
        self._lines, self.suffix = lines, suffix

    def binary(self, operation: str, left: Value, right: Value) -> Value:
        return self.value(left.type, f"{operation} {left.type} {left.text}, {right.text}")

    def compare(self, predicate: str, left: Value, right: Value) -> Value:
        kind = "fcmp" if left.type in ("float", "double") else "icmp"
        return self.value("i1", f"{kind} {predicate} {left.type} {left.text}, {right.text}")

    def cast(self, operation: str, value: Value, type: str) -> Value:
        return value if value.type == type else self.value(type, f"{operation} {value} to {type}")

    def select(self, condition: Value, if_true: Value, if_false: Value) -> Value:
        return self.value(if_true.type, f"select {condition}, {if_true}, {if_false}")

    def offset(self, pointer: Value, size: int) -> Value:
        return self.value("ptr", f"getelementptr inbounds i8, {pointer}, i64 {size}") if size else pointer

    def call(self, result: str, callee: str, *arguments: Value, kind: str = "call") -> Value:
        instruction = f"{kind} {result} {callee}({', '.join([f'{type} {text}' for type, text in arguments])})"
        self._calls[self.is_in_loop] += 1
        if self._calls[self.is_in_loop] > _MOST_INLINED_CALLS:
            instruction += " noinline"
        if result != "void":
            return self.value(result, instruction)
        self.do(instruction)
        return Value(result, "")

    # Control

    def end_block(self, terminator: str) -> None:
        self.do(terminator)
        self.is_reachable = False

    def jump(self, label: str) -> None:
        if self.is_reachable:
            self._targets.add(label)
            self.end_block(f"br label {label}")

    def jump_unless(self, condition: Value, label: str, is_rare: bool = False) -> None:
        onward = self.fresh("then")
        self._targets.add(label)
        self.do(f"br {condition}, label {onward}, label {label}{_RARELY_NOT if is_rare else ''}")
        self._open(onward)

    def jump_if(self, condition: Value, label: str) -> None:
        onward = self.fresh("else")
        self._targets.add(label)
        self.do(f"br {condition}, label {label}, label {onward}")
        self._open(onward)

    def is_target(self, label: str) -> bool:
        return label in self._targets

    def place(self, label: str) -> None:
        """Go on at `label`. If nothing has jumped to it, there is no need for a block."""
        if label in self._targets:
            self.jump(label)
            self._open(label)

    def loop_head(self) -> str:
        label = self.fresh("loop")
        self.jump(label)
        self._open(label)
        return label

    def split_if_long(self) -> None:
        if len(self._lines) - self._block_start > _LONGEST_BLOCK and self.is_reachable:
            label = self.fresh("more")
            self.jump(label)
            self._open(label)

    @contextmanager
    def when(self, condition: Value) -> Iterator[None]:
        after = self.fresh("after")
        self.jump_unless(condition, after)
        yield
        self.place(after)

    @contextmanager
    def unless_as_expected(self, condition: Value) -> Iterator[None]:
        """Code for when `condition` fails, put at the end of the function. It must not fall off its end."""
        cold = self.fresh("fault")
        self.jump_unless(condition, cold)
        lines, self._lines = self._lines, self._cold_lines
        self._lines.append(f"{cold[1:]}:")
        yield
        self._lines, self.is_reachable = lines, True

    @contextmanager
    def rarely(self, condition: Value) -> Iterator[None]:
        """A few instructions for when `condition` holds, put at the end of the function. They must not jump."""
        cold, after = self.fresh("rare"), self.fresh("after")
        self.do(f"br {condition}, label {cold}, label {after}")
        lines, self._lines = self._lines, self._cold_lines
        self._lines.append(f"{cold[1:]}:")
        yield
        self.do(f"br label {after}")
        self._lines = lines
        self._open(after)

    @contextmanager
    def counting(self, count: Value) -> Iterator[Value]:
        counter, end = self.alloca("i64", hint="index"), self.fresh("end")
        self.do(f"store i64 0, {counter}")
        head = self.loop_head()
        index = self.value("i64", f"load i64, {counter}")
        self.jump_unless(self.compare("slt", index, count), end)
        yield index
        self.do(f"store {self.binary('add nuw nsw', index, i64(1))}, {counter}")
        self.jump(head)
        self.place(end)

    def cases(self, number: Value, cases: Mapping[int, _Case]) -> Iterator[_Case]:
        """Give each case in turn. What the caller writes meanwhile runs only if `number` is that case's key."""
        end = self.fresh("end")
        for wanted, case in cases.items():
            with self.when(self.compare("eq", number, Value(number.type, str(wanted)))):
                yield case
                self.jump(end)
        self.place(end)

    def _open(self, label: str) -> None:
        self._lines.append(f"{label[1:]}:")
        self._block_start = len(self._lines)
        self.is_reachable = True
