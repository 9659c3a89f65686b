"""An outcome as text, for a client that has nowhere else to show it."""

from xero_lsp.server.session.runs.run import Outcome

_SHOWN_CHARACTERS = 2000


def summary(name: str, outcome: Outcome) -> str:
    return "\n".join([f"{name} {_ending(outcome)}", *map(_shortened, _streams(outcome))])


def transcript(name: str, outcome: Outcome) -> str:
    """The summary, with all the output that was kept."""
    remark = ["... (the rest was not kept)"] if outcome.is_truncated else []
    return "\n".join([f"{name} {_ending(outcome)}", *_streams(outcome), *remark])


def _streams(outcome: Outcome) -> list[str]:
    return [text.rstrip("\n") for text in (outcome.stdout, outcome.stderr) if text]


def _ending(outcome: Outcome) -> str:
    if outcome.exit_code is None:
        return "timed out" if outcome.has_timed_out else "was stopped"
    return "finished" if outcome.exit_code == 0 else f"ended with status {outcome.exit_code}"


def _shortened(text: str) -> str:
    if len(text) <= _SHOWN_CHARACTERS:
        return text
    half = _SHOWN_CHARACTERS // 2
    return f"{text[:half]}\n... ({len(text) - _SHOWN_CHARACTERS} characters left out)\n{text[-half:]}"
