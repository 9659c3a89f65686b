"""Help for a name that was probably mistyped."""

from collections.abc import Iterable
from itertools import islice

_MOST_CANDIDATES = 500
"""Beyond this many, a file with thousands of unknown names would take quadratic time."""


def did_you_mean(name: str, candidates: Iterable[str]) -> str:
    # Imported here because only wrong programs need it.
    from difflib import get_close_matches

    closest = get_close_matches(name, sorted(set(islice(candidates, _MOST_CANDIDATES)) - {name}), n=1, cutoff=0.7)
    return f"did you mean `{closest[0]}`?" if closest else ""
