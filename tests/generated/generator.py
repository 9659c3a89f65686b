"""Random programs with their outcomes. `python -m tests.generated.generator FAMILY SEED` prints one."""

import random
import sys

from tests.generated.interpreter import interpret
from tests.generated.listing import REMOVABLE
from tests.generated.loops import LoopGenerator
from tests.generated.statements import OwnershipGenerator
from xero_core.source import Source
from xero_core.workspace import Workspace

FILE = "untitled:main"
FAMILIES = {
    "core": (lambda rng: OwnershipGenerator(rng, is_extended=False), 0.05),
    "extended": (lambda rng: OwnershipGenerator(rng, is_extended=True), 0.05),
    "loops": (LoopGenerator, 0.05),
}
"""Each one's generator, and the chance that a statement which faults is left in."""


def generate(family, seed):
    """A program and its outcome. Statements that fault are taken out, apart from one in some programs."""
    rng = random.Random(seed)
    generator, fault_chance = FAMILIES[family]
    workspace = Workspace()
    while True:
        lines = generator(rng).program()
        for _ in range(20):
            text = "\n".join(lines) + "\n"
            try:
                outcome = interpret(checked_module(text, workspace), budget=30_000)
            except TimeoutError:
                break
            if outcome.fault is None or rng.random() < fault_chance:
                return text, outcome
            if not lines[outcome.fault[0] - 1].endswith(REMOVABLE):
                break
            lines[outcome.fault[0] - 1] = ""


def checked_module(text, workspace=None):
    workspace = workspace or Workspace()
    workspace.open(Source(FILE, text))
    errors = [f"{one.message}: {one.span.text}" for one in workspace.check(FILE)[FILE] if one.is_error]
    assert not errors, f"{errors}\n{text}"
    return workspace.module(FILE)


if __name__ == "__main__":
    print(generate(sys.argv[1], int(sys.argv[2]))[0])
