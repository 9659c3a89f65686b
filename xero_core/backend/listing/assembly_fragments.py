"""Finds the names in a part's assembly, so that it can be joined to that of other parts."""

import re

from xero_core.backend.listing.fragments import Fragment, Name, PartText, symbol_name
from xero_core.backend.listing.results import Listing

_QUOTED = r'"(?:[^"\\\n]|\\.)*"'
_LABEL = re.compile(r"(\.?[Ll](?:BB|func_end|CPI|JTI))\d+")
"""How a label begins that has the number of its function in it."""
# A directive with the user's text is found as a whole, and so equals no symbol. Each of our unquoted symbols has a dot.
_TOKEN = re.compile(
    rf"(\t\.asci[iz]\t.*|{_QUOTED}|(?<![\w.])(?:\.?[Ll](?:BB|func_end|CPI|JTI)\d+|\.?\w+\.[\w.]+|__\w+@[0-9a-f]+))"
)
_DEFINED = re.compile(rf"^(?:\t\.l?comm\t|\t?\.zerofill \w+,\w+,)?({_QUOTED}|[\w.@]+)[:,]", re.MULTILINE)
_EXPORTED = re.compile(rf"^\t\.globl\t({_QUOTED}|[\w.]+)$", re.MULTILINE)


def assembly_part(listing: Listing) -> PartText:
    text = listing.text.removesuffix("\n")
    local = set(_DEFINED.findall(text)).difference(_EXPORTED.findall(text))

    def name(token: str) -> Name | None:
        if label := _LABEL.fullmatch(token):
            return Name(token, label[1], True, True)
        return None if token.startswith("\t") else symbol_name(token, token in local)

    return PartText([Fragment(Listing(text, listing.lines[:-1]), 0)], _TOKEN, name)
