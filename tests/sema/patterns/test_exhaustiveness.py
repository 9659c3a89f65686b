"""What a `match` is said to miss, and which arms it never reaches, against trying every value."""

import itertools
import random

import pytest

from tests.support.analyses import check
from xero_core.sema.model import typed
from xero_core.sema.patterns.exhaustiveness import coverage_of
from xero_core.sema.program import top_level_statements

TYPES = """
enum light { red; amber; green; }
enum shape { circle(f64); rect(f64, f64); empty; }
struct pair[=A, B=] { first: A; second: B; }
enum tree { leaf; one(light); two(bool, i8); }
"""
MANY = 10_000


def program(type, patterns):
    return f"{TYPES} x: {type}; match (x) {{ {' '.join(f'{pattern} => {{}}' for pattern in patterns)} }}"


def coverage(type, patterns):
    module, _ = check(program(type, patterns))
    match = next(statement for _, statement in top_level_statements(module) if isinstance(statement, typed.Match))
    return coverage_of(match.subject.resolved_type, [arm.pattern for arm in match.arms])


@pytest.mark.parametrize(
    ("type", "patterns", "missing"),
    [
        ("shape", [], ["shape::circle(_)", "shape::rect(_, _)", "shape::empty"]),
        ("option[=i32=]", ["option::none"], ["option::some(_)"]),
        (
            "option[=light=]",
            ["option::some(light::red | light::green)"],
            ["option::none", "option::some(light::amber)"],
        ),
        (
            "pair[=char, bool=]",
            ["pair { first = 'a'..='f', second = true }"],
            ["pair { first = 'a'..='f', second = false }", "_"],
        ),
        (
            "pair[=char, bool=]",
            [r"pair { first = '\0', second = true }"],
            [r"pair { first = '\0', second = false }", "_"],
        ),
        ("any", ["_: i32"], ["_"]),
        ("i8", [], ["_"]),
    ],
)
def test_missing_cases_are_spelt_as_patterns(type, patterns, missing):
    assert coverage(type, patterns).missing == missing


BOUNDS = [-128, -1, 0, 1, 127]
VALUES = {"bool": [True, False], "light": ["red", "amber", "green"], "i8": [*BOUNDS, -50, 50]}
VALUES["tree"] = [
    ("leaf",),
    *(("one", light) for light in VALUES["light"]),
    *(("two", *payloads) for payloads in itertools.product(VALUES["bool"], VALUES["i8"])),
]
VALUES["pair"] = list(itertools.product(VALUES["tree"], VALUES["light"]))


def random_pattern(kind, rng):
    """Its text, and the values that it fits."""
    values, choice = VALUES[kind], rng.random()
    if choice < 0.2 and kind != "pair":
        return "_", set(values)
    if choice < 0.45:
        (left, some), (right, others) = random_pattern(kind, rng), random_pattern(kind, rng)
        return f"{left} | {right}", some | others
    if kind == "i8":
        low, high = sorted(rng.choices(BOUNDS, k=2))
        return f"{low}..={high}", {value for value in values if low <= value <= high}
    if kind in ("bool", "light"):
        value = rng.choice(values)
        return f"light::{value}" if kind == "light" else str(value).lower(), {value}
    if kind == "pair":
        (first, firsts), (second, seconds) = random_pattern("tree", rng), random_pattern("light", rng)
        return f"pair {{ second = {second}, first = {first} }}", set(itertools.product(firsts, seconds))
    name, *kinds = rng.choice([("leaf",), ("one", "light"), ("two", "bool", "i8")])
    parts = [random_pattern(one, rng) for one in kinds]
    text = f"tree::{name}({', '.join(text for text, _ in parts)})" if parts else "tree::leaf"
    return text, set(itertools.product([name], *(fitting for _, fitting in parts)))


@pytest.mark.parametrize("seed", range(10))
def test_coverage_agrees_with_trying_every_value(seed):
    rng = random.Random(seed)
    type = "pair[=tree, light=]"
    for _ in range(15):
        arms = [random_pattern("pair", rng) for _ in range(rng.randrange(12))]
        left, unreachable = set(VALUES["pair"]), []
        for index, (_, fitting) in enumerate(arms):
            unreachable += [] if left & fitting else [index]
            left -= fitting
        patterns = [text for text, _ in arms]
        found = coverage(type, patterns)
        assert (bool(found.missing), found.unreachable) == (bool(left), unreachable), patterns
        assert coverage(type, patterns + found.missing) == ([], unreachable), patterns


@pytest.mark.parametrize(
    ("type", "patterns"),
    [
        pytest.param("i32", [" | ".join(map(str, range(MANY)))], id="alternatives"),
        pytest.param("i32", [f"{-n}..={n}" for n in range(MANY)], id="growing ranges"),
        pytest.param("option[=i32=]", [f"option::some({n})" for n in range(MANY)], id="payloads"),
        pytest.param("string", [f'"{n}"' for n in range(MANY)], id="strings"),
    ],
)
def test_flat_patterns_have_no_limit(type, patterns):
    # The test names the types that this `match` leaves unused.
    uses = 'test "types" { _p: pair[=tree, shape=]; }'
    assert check(program(type, [*patterns, "_"]) + uses)[1] == []


def wide_match(arms):
    fields = " ".join(f"f{n}: i8;" for n in range(60))
    written = " ".join(f"wide {{ {', '.join(f'f{n} = {pattern}' for n, pattern in arm)} }} => {{}}" for arm in arms)
    return [one.code for one in check(f"struct wide {{ {fields} }} x: wide; match (x) {{ {written} }}")[1]]


def test_cases_that_repeat_are_examined_once():
    assert wide_match([[(n, "1 | 2") for n in range(60)], []]) == []
    pairs = [[(n, "1"), (n + 1, "1")] for n in range(0, 60, 2)]
    assert wide_match([*pairs, []]) == []
    assert wide_match(pairs) == ["non-exhaustive-match"]


def test_patterns_that_blow_up_are_refused():
    rng = random.Random(0)
    clauses = [[(n, rng.choice(["-128..=0", "1..=127"])) for n in rng.sample(range(60), 3)] for _ in range(260)]
    assert wide_match(clauses) == ["limit-exceeded"]
