"""The pieces that a module of LLVM IR is put together from. Each knows the others that it mentions."""

from __future__ import annotations

import re
from _blake2 import blake2b  # The same as `hashlib`'s, which would first load OpenSSL.
from collections.abc import Iterable
from enum import Enum, auto
from typing import Final

from xero_core.sema.model.types import Type

_MENTION: Final = re.compile(r'@"[^"]*"|@(?!llvm\.)[\w.]+|!\d{10}')


class Sharing(Enum):
    """How a definition gets to a part of the program that mentions it."""

    ONCE = auto()
    """One part defines it, and the others declare it."""
    INLINABLE = auto()
    """Each optimised part has a copy. Unoptimised parts share one."""
    COPIED = auto()
    """Each part has a copy."""


class Definition:
    """A function, a piece of data, a declaration or a metadata node. Its linkage goes between `head` and `tail`."""

    __slots__ = (
        "_digest", "declaration", "head", "is_exported", "mentions", "sharing", "state_type", "symbol", "tail", "types",
    )  # fmt: skip

    def __init__(
        self, symbol: str, head: str, tail: str, declaration: str, sharing: Sharing, mentions: Iterable[str]
    ) -> None:
        self.symbol = symbol
        self.head = head
        self.tail = tail
        self.declaration = declaration
        self.sharing = sharing
        self.mentions = tuple([one for one in dict.fromkeys(mentions) if one != symbol])
        self.is_exported = False
        """Whether something outside the program looks for it."""
        self.types: Iterable[Type] = ()
        """Those whose layout or facts it was written from."""
        self.state_type = ""
        """The LLVM type of data whose changes a program can notice. Empty for anything else."""
        self._digest = ""

    def text(self, is_internal: bool) -> str:
        return f"{self.head}internal {self.tail}" if is_internal and self.tail else self.head + self.tail

    @property
    def digest(self) -> str:
        self._digest = self._digest or digest_of(self.head + self.tail, 16)
        return self._digest


def function(symbol: str, head: str, body: str, sharing: Sharing, also_mentions: Iterable[str] = ()) -> Definition:
    """`head` is what stands between `define` and the opening brace."""
    return Definition(
        symbol, "define ", f"{head} {body}", f"declare {head}", sharing, [*mentions_in(body), *also_mentions]
    )


def data(symbol: str, kind: str, type: str, rest: str, sharing: Sharing, mentions: Iterable[str]) -> Definition:
    """`kind` is `global` or `constant`, and `rest` follows the type."""
    definition = Definition(
        symbol, f"{symbol} = ", f"{kind} {type} {rest}", f"{symbol} = external {kind} {type}", sharing, mentions
    )
    if sharing is Sharing.ONCE and kind.endswith("global"):
        definition.state_type = type
    return definition


def line(symbol: str, text: str, mentions: Iterable[str] = ()) -> Definition:
    """What has no linkage: a declaration of something outside the program, or a metadata node."""
    return Definition(symbol, text, "", text, Sharing.COPIED, mentions)


def mentions_in(text: str) -> list[str]:
    """The symbols and alias tags in IR that holds none of the user's text, other than inside symbols."""
    return _MENTION.findall(text)


def digest_of(text: str, size: int = 8) -> str:
    return blake2b(text.encode(errors="surrogatepass"), digest_size=size).hexdigest()
