"""Measures work by counting calls, which unlike time is the same on every run."""

import sys


def calls_made(action):
    """How many functions it calls, built-in ones too."""
    count = 0

    def note(frame, event, argument):
        nonlocal count
        count += event in ("call", "c_call")

    sys.setprofile(note)
    try:
        action()
    finally:
        sys.setprofile(None)
    return count


def assert_linear(work, step=20):
    """`work(n)` counts the calls for an input of size n. Each further step must add about as many as the last."""
    work(step)  # The first run also fills the memos that all programs share.
    small, medium, large = work(step), work(2 * step), work(3 * step)
    assert large - medium <= 1.03 * (medium - small) + 100


def repeated(count, template):
    """`template` for each number below `count`. In it, THIS stands for the number and NEXT for the one after."""
    return "".join(template.replace("THIS", str(n)).replace("NEXT", str(n + 1)) + "\n" for n in range(count))
