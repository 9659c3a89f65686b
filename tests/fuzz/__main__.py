"""Fuzzes one part with atheris, which is in the extra `fuzz`: `python -m tests.fuzz checker FOLDER --minutes 20`.

FOLDER keeps the corpus, and in `failures/` an input and a traceback for each place that fails. The run then goes on.
"""

import argparse
import sys
import traceback
from pathlib import Path
from random import Random

import atheris

GUIDED_BY = {
    "syntax": ["xero_core.syntax", "xero_core.format"],
    "checker": ["xero_core.sema"],
    "adapter": ["xero_dap", "xero_lsp.framing", "xero_core.debugger"],
    "server": ["xero_lsp.server", "xero_lsp.framing"],
}

arguments = argparse.ArgumentParser(description=__doc__)
arguments.add_argument("part", choices=GUIDED_BY)
arguments.add_argument("folder", type=Path)
arguments.add_argument("--minutes", type=float, default=20)
options = arguments.parse_args()

with atheris.instrument_imports(include=GUIDED_BY[options.part], enable_loader_override=False):
    from tests.fuzz.targets import TARGETS

target = TARGETS[options.part]
corpus, failures, work = (options.folder.absolute() / name for name in ("corpus", "failures", "work"))


def try_input(data):
    try:
        target.check(data, work)
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        saved = failures / f"{Path(place.filename).stem}-{place.lineno}.in"
        if not saved.exists() or len(data) < saved.stat().st_size:
            saved.write_bytes(data)
            saved.with_suffix(".txt").write_text(traceback.format_exc(-8), encoding="utf-8", errors="replace")


def mutate(data, longest, seed):
    random = Random(seed)
    if random.random() < target.share_of_byte_changes:
        return atheris.Mutate(data, longest)
    return target.mutate(random, data)[:longest]


for folder in (corpus, failures, work):
    folder.mkdir(parents=True, exist_ok=True)
for number, seed_data in enumerate(target.seeds):
    (corpus / f"seed-{number}").write_bytes(seed_data)
longest_input = 2 * max(map(len, target.seeds))
limits = [f"-max_total_time={round(options.minutes * 60)}", f"-max_len={longest_input}", "-timeout=60"]
atheris.Setup([sys.argv[0], str(corpus), f"-artifact_prefix={failures}/", *limits], try_input, custom_mutator=mutate)
atheris.Fuzz()
