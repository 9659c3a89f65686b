"""Fuzzes one part with atheris, which is in the extra `fuzz`: `python -m tests.fuzz checker FOLDER --minutes 20`.

FOLDER keeps the corpus, and in `failures/` one text and traceback for each place that fails. The run goes on after one.
"""

import argparse
import sys
import traceback
from pathlib import Path
from random import Random

import atheris

arguments = argparse.ArgumentParser(description=__doc__)
arguments.add_argument("part", choices=["lexer", "parser", "checker", "formatter"])
arguments.add_argument("folder", type=Path)
arguments.add_argument("--minutes", type=float, default=20)
options = arguments.parse_args()

GUIDED_BY = {"lexer": "syntax", "parser": "syntax", "checker": "sema", "formatter": "format"}
with atheris.instrument_imports(include=[f"xero_core.{GUIDED_BY[options.part]}"], enable_loader_override=False):
    from tests.fuzz.mutation import LONGEST, SEEDS, mutation
    from tests.fuzz.properties import PROPERTIES

corpus, failures = options.folder / "corpus", options.folder / "failures"


def try_input(data):
    text = data.decode(errors="replace")
    try:
        PROPERTIES[options.part](text)
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        saved = failures / f"{Path(place.filename).stem}-{place.lineno}.xe"
        if not saved.exists() or len(data) < saved.stat().st_size:
            saved.write_bytes(text.encode())
            saved.with_suffix(".txt").write_text(traceback.format_exc(-8), encoding="utf-8")


def mutate(data, longest, seed):
    random = Random(seed)
    if random.random() < 0.2:
        return atheris.Mutate(data, longest)
    return mutation(random, data.decode(errors="replace")).encode(errors="replace")[:longest]


for folder in (corpus, failures):
    folder.mkdir(parents=True, exist_ok=True)
for number, seed_text in enumerate(SEEDS):
    (corpus / f"seed-{number}").write_bytes(seed_text.encode())
limits = [f"-max_total_time={round(options.minutes * 60)}", f"-max_len={2 * LONGEST}", "-timeout=60"]
atheris.Setup([sys.argv[0], str(corpus), f"-artifact_prefix={failures}/", *limits], try_input, custom_mutator=mutate)
atheris.Fuzz()
