"""The object code for parts of a program: from the cache if it is there, and else from LLVM, on every core."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from xero_core.backend import llvm, object_cache
from xero_core.codegen.parts import Part
from xero_core.target import Target

Progress = Callable[[int, int], None]
"""Is told how many of how many parts LLVM has compiled."""


class Machine(NamedTuple):
    """What to compile for."""

    target: Target
    cpu: llvm.Cpu
    optimize: bool


def objects_for(
    parts: Sequence[Part],
    machine: Machine,
    known: Mapping[str, bytes],
    on_progress: Progress = lambda *_: None,
    cores: int | None = None,
) -> dict[str, bytes]:
    """Each part's object, by its key in the cache. `known` is what an earlier call gave."""
    settings = object_cache.digest(object_cache.compiler_stamp(), llvm.VERSION, machine)
    keys = {part: object_cache.digest(settings, part.key) for part in parts}
    found = {key: known.get(key) or object_cache.read(key) or b"" for key in keys.values()}
    # The largest go first, so that no core is left with one at the end.
    missing = sorted([part for part in parts if not found[keys[part]]], key=Part.size, reverse=True)
    jobs = [partial(_compile, part, keys[part], machine) for part in missing]
    for done, (key, code) in enumerate(llvm.on_large_stacks(jobs, cores or os.cpu_count() or 1), 1):
        found[key] = code
        on_progress(done, len(jobs))
    return found


def _compile(part: Part, key: str, machine: Machine) -> tuple[str, bytes]:
    with llvm.Compilation(part.text(), machine.cpu, machine.optimize, machine.target) as compilation:
        code = compilation.object_code()
    object_cache.write(key, code)
    return key, code
