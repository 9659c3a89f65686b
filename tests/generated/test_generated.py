"""Each generated program checks, passes LLVM's verifier, and does at O0 and O2 what the interpreter does.

`python -m tests.generated` runs more seeds.
"""

import os
from functools import cache
from itertools import product

import pytest

from tests.generated.compiled import EDITED, LEVELS, compiled_outcomes, disagreements
from tests.generated.forms import FORMS, forms_reached
from tests.generated.generator import FAMILIES, checked_module, generate
from tests.generated.interpreter import Outcome, interpret
from tests.generated.mixed import THEMES

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")

mixed_program = cache(generate)


@pytest.mark.quick_code
@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("family", FAMILIES)
def test_a_generated_program_runs_as_the_interpreter_says(family, seed):
    program = (mixed_program if family in THEMES else generate)(family, seed)
    assert disagreements(family, program) == {}, f"expected {program.expected}"


@pytest.mark.quick_code
@pytest.mark.parametrize("family", FAMILIES)
def test_a_generated_program_runs_the_same_when_an_edit_has_made_it(family):
    assert disagreements(family, generate(family, 0), [EDITED]) == {}


def test_the_mixed_programs_reach_every_form():
    missing = set(FORMS)
    for seed, family in product(range(60), THEMES):
        missing -= forms_reached(mixed_program(family, seed).module)
        if not missing:
            break
    assert not missing


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param(
            """
            struct probe { fn @copy() -> probe { print("copy"); return probe {}; } fn @release() { print("~"); } }
            fn wrapped(held: probe) -> any { return held; }
            wrapped(probe {});
            """,
            Outcome("~", 0),
            id="a variable that is returned as a trait value is moved",
        ),
        pytest.param(
            """
            struct p { id: i32; fn @copy() -> p { return p { id = self.id + 2 }; } fn @release() { print(self.id); } }
            fn two() -> (p, p) { return (p { id = 1 }, p { id = 2 }); }
            fn test(jumps: bool) { if (two() is (_x, _y) && (if (jumps) { return; } else false)) {} }
            test(true); print(" "); test(false);
            """,
            Outcome("4321 2143", 0),
            id="a jump out of a condition releases its bindings before the temporaries that came earlier",
        ),
        pytest.param(
            "println(1); print(2); c: i8 = 0; while (c < 127) c += 32;",
            Outcome("1\n", None),
            id="an endless loop",
        ),
        pytest.param(
            "fn f(n: i32) -> i32 { return f((n + 1) % 3); } print(1); f(0);",
            Outcome("1", 101, (None, "stack-overflow")),
            id="an endless recursion",
        ),
    ],
)
def test_the_interpreter_and_the_compiler_give_a_known_outcome(text, expected):
    module = checked_module(text)
    assert interpret(module) == expected
    assert compiled_outcomes(module, is_endless=expected.status is None) == dict.fromkeys(LEVELS, expected)


def test_a_program_that_ends_is_not_taken_for_endless():
    outcomes = compiled_outcomes(checked_module("fn main() -> i32 { return 3; }"), is_endless=True)
    assert outcomes == dict.fromkeys(LEVELS, Outcome("", 3))
