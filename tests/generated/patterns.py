"""Random patterns."""

from tests.generated.vocabulary import CONTENTS, FIELDS, VARIANTS

SUBJECTS = ["i32", "char", "bool", *FIELDS, *VARIANTS, *CONTENTS]
_SCALARS = {
    "i32": ["0", "1 | 2 | -3", "-3..=15", "0..=9 | 20..=40"],
    "char": ["'a'..='b'", "'é' | '中'"],
    "bool": ["true", "false"],
    "string": ['"xy" | "yx"', '""'],
}


def pattern(rng, type, bind, depth=2):
    """One that tests something, if the type allows. `bind` gives a new name for a type, or `_`."""
    if type in _SCALARS:
        return rng.choice(_SCALARS[type])
    if type in CONTENTS:
        content = rng.choice([one for one in CONTENTS[type] if one not in CONTENTS])
        return f"{bind(content)}: {content}"
    if type in FIELDS:
        fields = rng.sample(list(FIELDS[type].items()), 2)
        return f"{type} {{ {', '.join(f'{name} = {_inner(rng, of, bind, depth)}' for name, of in fields)} }}"
    if type not in VARIANTS:
        return bind(type)
    if rng.random() < 0.15:
        return " | ".join(_variant(rng, type, lambda _: "_", depth) for _ in range(2))
    return _variant(rng, type, bind, depth)


def _variant(rng, type, bind, depth):
    name, payloads = rng.choices(list(VARIANTS[type].items()), [1 + 3 * bool(one) for one in VARIANTS[type].values()])[
        0
    ]
    path = f"{rng.choice([type, type.partition('[')[0]])}::{name}"
    return f"{path}({', '.join(_inner(rng, of, bind, depth) for of in payloads)})" if payloads else path


def _inner(rng, type, bind, depth):
    roll = rng.random()
    return pattern(rng, type, bind, depth - 1) if roll < 0.3 and depth else bind(type) if roll < 0.9 else "_"
