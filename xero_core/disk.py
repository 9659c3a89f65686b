"""The files that a program is read from: their names, and each question that reading it asks of the disk.

A program is made from the answers and nothing else. So `noting_answers` gives all that its cached code rests on, and
`are_still_true` tests that without the front end, which takes longer to import than a cached program does to start.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import TypeVar

SOURCE_SUFFIX = ".xe"
PROJECT_FILE = "xero.project.toml"
PACKAGE_FILE = "xero.package.toml"
SIZE_LIMIT = 16 * 1024 * 1024

Answer = tuple[str, str, object]
"""The name of a question, the path that it was about, and what it gave."""

_Path = str | os.PathLike[str]
_Result = TypeVar("_Result")

_questions: dict[str, Callable[[str], object]] = {}
_noted = ContextVar[dict[Answer, None] | None]("noted", default=None)


@contextmanager
def noting_answers() -> Iterator[Iterable[Answer]]:
    """A question whose answer changes meanwhile is noted twice, so those notes are never true."""
    noted: dict[Answer, None] = {}
    token = _noted.set(noted)
    try:
        yield noted
    finally:
        _noted.reset(token)


def are_still_true(answers: Iterable[Answer]) -> bool:
    """They are asked again in their order, so no file is read that the program would now leave alone."""
    try:
        return all(_questions[name](path) == result for name, path, result in answers)
    except OSError:
        return False


def _question(ask: Callable[[str], _Result]) -> Callable[[_Path], _Result]:
    _questions[ask.__name__] = ask

    @wraps(ask)
    def ask_and_note(path: _Path) -> _Result:
        result: object = _FAILED
        try:
            result = found = ask(os.fspath(path))
            return found
        finally:
            if (noted := _noted.get()) is not None:
                noted[ask.__name__, os.fspath(path), result] = None

    return ask_and_note


_FAILED = None
"""Is noted for a question that raised. No question gives it, so such notes are never true."""


@_question
def is_file(path: str) -> bool:
    return os.path.isfile(path)


@_question
def is_folder(path: str) -> bool:
    return os.path.isdir(path)


@_question
def has_entry(path: str) -> bool:
    """Whether anything has that name, even a link that leads nowhere."""
    return os.path.lexists(path)


@_question
def resolved(path: str) -> str:
    """The path without links. Unlike `Path.resolve`, this accepts a loop of them."""
    return os.path.realpath(path)


@_question
def possible_modules(folder: str) -> tuple[str, ...]:
    """The names in `folder` that a source file or a package's folder could have, in order."""
    try:
        names = os.listdir(folder)
    except OSError:
        return ()
    return tuple(sorted([name for name in names if name.lower().endswith(SOURCE_SUFFIX) or "." not in name]))


@_question
def first_bytes(path: str) -> bytes:
    """The file's bytes, up to one more than the limit, which shows whether it is too large."""
    with open(path, "rb") as stream:
        return stream.read(SIZE_LIMIT + 1)
