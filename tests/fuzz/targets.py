"""The parts that can be fuzzed. `python -m tests.fuzz.targets PART COUNT` tries seeded inputs, without atheris."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.fuzz import adapter, mutation, properties, server
from tests.fuzz.conversations import damaged


class Target(NamedTuple):
    check: Callable[[bytes, Path], object]
    """It takes an input and a folder to work in, and raises if something is wrong."""
    seeds: list[bytes]
    mutate: Callable[[Random, bytes], bytes]
    share_of_byte_changes: float
    """How often atheris changes bytes instead. Never in a message, where it could name any path on the machine."""


def _of_texts(*checks):
    def check(data, _):
        for one in checks:
            one(data.decode(errors="replace"))

    def mutate(random, data):
        return mutation.mutation(random, data.decode(errors="replace")).encode(errors="replace")

    return Target(check, [text.encode() for text in mutation.SEEDS], mutate, 0.2)


TARGETS = {
    "syntax": _of_texts(properties.lexer, properties.parser, properties.formatter),
    "checker": _of_texts(properties.checker),
    "adapter": Target(adapter.adapter, adapter.SEEDS, partial(damaged, seeds=adapter.SEEDS), 0),
    "server": Target(server.server, server.SEEDS, partial(damaged, seeds=server.SEEDS), 0),
}


def try_seeded(target, count):
    """Each seed, and then `count` inputs with three changes each."""
    random = Random(0)
    with TemporaryDirectory() as folder:
        for data in target.seeds:
            target.check(data, Path(folder))
        for _ in range(count):
            data = random.choice(target.seeds)
            for _ in range(3):
                data = target.mutate(random, data)
            target.check(data, Path(folder))


if __name__ == "__main__":
    try_seeded(TARGETS[sys.argv[1]], int(sys.argv[2]))
