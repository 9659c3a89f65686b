"""Random edits of a program, most of which leave it without errors."""

import re

# Each pattern, with what may take its place. `\g<0>` is the text itself.
_EDITS = [
    (r"(?<![\w.])\d+(?![\w.])", ["1", "7", "300"]),
    (r'"[\w ]+"', ['"changed"', '""']),
    (r"^ *[^\n{}]*;\n", ["", r"\g<0>\g<0>", r'println("new");\n\g<0>', r"\n# moved\n\g<0>"]),
    (r"^ *println\(.*;\n", ["", r"for (_i in 0..20) \g<0>", r"(fn () { println(1); })();\n\g<0>"]),
    (r"^ *(\w+) := .*;\n", [r"\g<0>\1 = \1;\n", r"\g<0>_copy := \1;\n", r"\g<0>_f := fn () => \1;\n"]),
    (r"^ *(\w+) := .*;\n", [r"\g<0>_held: any = \1;\n", r"\g<0>println(\1);\n"]),
    (r"fn \w+\((\w+): [^{\n]*\{", [r"\g<0> \1 = \1;", r"\g<0> _kept := [\1]; _kept.clear();"]),
    (r"^struct \w+ \{", [r"\g<0> added: i64;", r"\g<0> added: string;", r"\g<0> fn @release() {}"]),
    (r"^enum \w+ \{", [r"\g<0> added;", r"\g<0> added(string);"]),
    (r"^(struct \w+ \{)\s*(\w+: [^;]*;)\s*(\w+: [^;]*;)", [r"\1 \3 \2"]),
    (r"^struct \w+ \{", [r'\g<0> fn @print() { print("it"); }', r"struct other {}\n\g<0>"]),
    (r"^(fn .*?^}\n)(\n*)(fn .*?^}\n)", [r"\3\2\1"]),
    (r"\bi32\b", ["i64"]),
    (r" \+ ", [" - "]),
]


def edited(text, chance):
    pattern, replacements = chance.choice(_EDITS)
    found = list(re.finditer(pattern, text, re.MULTILINE | (re.DOTALL if "^}" in pattern else 0)))
    if not found:
        return text
    match = chance.choice(found)
    return text[: match.start()] + match.expand(chance.choice(replacements)) + text[match.end() :]
