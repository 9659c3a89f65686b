"""Characters that input methods and word processors put in place of ASCII ones."""

from string import digits, punctuation
from typing import Final

_FULL_WIDTH_SHIFT: Final = ord("！") - ord("!")

ASCII_OF: Final = {
    **{chr(ord(character) + _FULL_WIDTH_SHIFT): character for character in punctuation + digits},
    **dict.fromkeys("“”„‟″「」『』«»", '"'),
    **dict.fromkeys("‘’‚‛′´", "'"),
    **dict.fromkeys("‐‑‒–—―−﹣", "-"),
    **dict.fromkeys("、﹐،", ","),
    **dict.fromkeys("\N{GREEK QUESTION MARK}﹔؛", ";"),
    **dict.fromkeys("∶﹕꞉", ":"),
    **dict.fromkeys("。｡․", "."),
    **dict.fromkeys("×∗", "*"),
    **dict.fromkeys("÷∕⁄", "/"),
    **dict.fromkeys("《〈‹", "<"),
    **dict.fromkeys("》〉›", ">"),
    **dict.fromkeys("【〔", "["),
    **dict.fromkeys("】〕", "]"),
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
    "→": "->",
    "⇒": "=>",
    "…": "..",
}


def as_ascii(text: str) -> str:
    return "".join([ASCII_OF.get(character, character) for character in text])


def look_alikes_of(spelling: str) -> str:
    return "".join([character for character, meant in ASCII_OF.items() if meant == spelling])
