"""Finds the names in a part's assembly, so that it can be joined to that of other parts."""

import re
from string import digits

from xero_core.backend.listing.fragments import Fragment, Name, PartText, symbol_name
from xero_core.backend.listing.results import Listing

_QUOTED = r'"(?:[^"\\\n]|\\.)*"'
_LABEL = r"\.?[Ll](?:BB|func_end|CPI|JTI|loh)\d+"
"""The start of a label, up to the number that LLVM counts from zero in each part."""
_UNQUOTED = r"\.?\w+\.[\w.]+|\.?L_\w+|__\w+@[0-9a-f]+"
"""Our own symbols, which have a dot, and LLVM's for merged data and for constants."""
# A directive with the user's text is found as a whole, and so equals no symbol.
_TOKEN = re.compile(rf"(\t\.asci[iz]\t.*|{_QUOTED}|(?<![\w.])(?:{_LABEL}|{_UNQUOTED}))")
_DEFINED = re.compile(rf"^(?:\t\.l?comm\t|\t?\.zerofill \w+,\w+,)?({_QUOTED}|[\w.@]+)[:,]", re.MULTILINE)
_EXPORTED = re.compile(rf"^\t\.globl\t({_QUOTED}|[\w.]+)$", re.MULTILINE)


def assembly_part(listing: Listing) -> PartText:
    text = listing.text.removesuffix("\n")
    local = set(_DEFINED.findall(text)).difference(_EXPORTED.findall(text))

    def name(token: str) -> Name | None:
        if re.fullmatch(_LABEL, token):
            return Name(token, token.rstrip(digits), True, True)
        return None if token.startswith("\t") else symbol_name(token, token in local)

    return PartText([Fragment(Listing(text, listing.lines[:-1]), 0)], _TOKEN, name)
