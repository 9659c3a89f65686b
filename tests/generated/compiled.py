"""Runs a checked module as the compiler makes it, and compares that with what the interpreter expects."""

import random
import re

from tests.generated import runner
from tests.generated.generator import FAMILIES, FILE, checked_module
from tests.generated.interpreter import Outcome
from tests.support import taken_over
from tests.support.program_edits import edited
from xero_core.backend.front_end import Runnable
from xero_core.backend.pipeline import Compiler, Level
from xero_core.source import Source
from xero_core.workspace import Workspace

LEVELS = ("O0", "O2")
EDITED = "EDITED"
"""The editor's way: at the default level, by a compiler that has compiled another version of the text before."""
ALL_LEVELS = (*Level.__members__, EDITED)
_MOST_DRAFTS = 10


def disagreements(family, program, levels=LEVELS):
    """What happened instead of the expected outcome, by level."""
    expected = program.expected
    is_audited = FAMILIES[family].is_audited
    if is_audited and expected.fault is None:
        assert expected.stdout.splitlines()[-1].split()[0] == "0", "the interpreter leaks"
    outcomes = compiled_outcomes(program.module, expected.status is None, is_audited, levels)
    return {level: outcome for level, outcome in outcomes.items() if outcome != expected}


def compiled_outcomes(module, is_endless=False, is_audited=False, levels=LEVELS):
    """Compiles in this process, where the compiler's caches stay warm."""
    return {level: _outcome(*runner.run(_code(module, level), is_endless, is_audited)) for level in levels}


def _code(module, level):
    """The image, and for a tiered one optimised code for half of its loops and some of its functions."""
    chance = random.Random(module.source.text)
    compiler = _after_a_draft(module.source.text, chance) if level == EDITED else Compiler(module, Level[level])
    image = compiler.image(Runnable(compiler.entry, None), cores=1)
    return image, taken_over.hot_objects(compiler, lambda tier: chance.random() < (0.5 if tier.loop else 0.1))


def _after_a_draft(text, chance):
    """A compiler that has compiled an edited `text`, whose module then got `text` itself."""
    workspace = Workspace()
    for _ in range(_MOST_DRAFTS):
        draft = edited(edited(text, chance), chance)
        workspace.open(Source(FILE, draft))
        if draft != text and not workspace.program(FILE).errors:
            break
    else:
        workspace.open(Source(FILE, f'{text}println("draft");\n'))
    compiler = Compiler(workspace.program(FILE).entry, Level.TIERED, follows_edits=True)
    compiler.image(Runnable(compiler.entry, None), cores=1)
    assert checked_module(text, workspace) is compiler.entry
    return compiler


def _outcome(status, printed, report):
    if fault := re.match(r"(?:.*:(\d+):\d+: |.*)runtime error\[([a-z-]+)\]", report):
        return Outcome(printed, status, (None if fault[2] == "stack-overflow" else int(fault[1]), fault[2]))
    return Outcome(printed, status, (None, report) if report else None)
