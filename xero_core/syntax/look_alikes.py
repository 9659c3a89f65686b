"""Characters that input methods and word processors put in place of ASCII ones."""

from typing import Final

_FULL_WIDTH_SHIFT = ord("！") - ord("!")

ASCII_OF: Final = {
    **{chr(code + _FULL_WIDTH_SHIFT): chr(code) for code in range(ord("!"), ord("~") + 1)},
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
