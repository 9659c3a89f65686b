"""An outcome as a message, for a client that has nowhere else to show it."""

from xero_lsp.server.runs.run import Outcome

_SHOWN_CHARACTERS = 2000


def summary(name: str, outcome: Outcome) -> str:
    streams = [_shortened(text.rstrip("\n")) for text in (outcome.stdout, outcome.stderr) if text]
    return "\n".join([f"{name} {_ending(outcome)}", *streams])


def _ending(outcome: Outcome) -> str:
    if outcome.exit_code is None:
        return "timed out" if outcome.has_timed_out else "was stopped"
    return "finished" if outcome.exit_code == 0 else f"ended with status {outcome.exit_code}"


def _shortened(text: str) -> str:
    if len(text) <= _SHOWN_CHARACTERS:
        return text
    half = _SHOWN_CHARACTERS // 2
    return f"{text[:half]}\n... ({len(text) - _SHOWN_CHARACTERS} characters left out)\n{text[-half:]}"
