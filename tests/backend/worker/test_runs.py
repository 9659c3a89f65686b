"""What the compiler keeps between runs, in this process."""

import gc
import os
import threading
from pathlib import Path

import pytest

from tests.support.commands import TIMEOUT_SECONDS
from xero_core.backend import objects
from xero_core.backend.image import Image
from xero_core.backend.worker.protocol import Outdated, Refusal, RunRequest
from xero_core.backend.worker.runs import Runs

BUFFER = "untitled:Untitled-1"


def request(number, optimize=None, file=BUFFER):
    text = f"""
        fn sum(n: i32) -> i64 {{ total: i64 = 0; for (i in 0..n) {{ total += i % {number}; }} return total; }}
        println(sum(1000));
    """
    return RunRequest(file, {file: text}, optimize=optimize)


def hot_number(compiled):
    return next(iter(compiled.compiler._generated.tiers))


def in_thread(work, *arguments):
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


@pytest.fixture
def runs():
    return Runs(moves_to_folders=False)


@pytest.fixture
def endless_optimiser(monkeypatch):
    """Optimising takes until the test is over. The event tells that it has begun."""
    has_begun, is_over, compile_part = threading.Event(), threading.Event(), objects._compile

    def slowly(part, key, machine):
        if not machine.optimize:
            return compile_part(part, key, machine)
        has_begun.set()
        is_over.wait(TIMEOUT_SECONDS)
        return key, b""

    monkeypatch.setattr(objects, "_compile", slowly)
    monkeypatch.setattr(objects.object_cache, "read", lambda _: None)
    yield has_begun
    is_over.set()


def test_hot_code_is_only_for_the_run_that_was_compiled_last(runs):
    first = runs.compile(request(3))
    number = hot_number(first)
    assert isinstance(runs.hot_code(first, number), bytes)
    second = runs.compile(request(5))
    assert runs.hot_code(first, number) == Outdated()
    assert isinstance(runs.hot_code(second, number), bytes)


def test_a_runner_that_compiles_for_itself_gets_the_same_objects(runs, tmp_path):
    """That is how it knows that its own hot code fits, though the compiler has seen other modules."""
    file = tmp_path / "a.xe"
    runs.compile(RunRequest(file, {file: "println(xero::time::now());"}))
    fresh = Runs(moves_to_folders=False).compile(request(3, file=file))
    assert runs.compile(request(3, file=file)).outcome.objects == fresh.outcome.objects


def test_idle_time_serves_the_next_run_of_the_same_text_only(runs):
    runs.use_idle_time(runs.compile(request(3)), 0)
    hot = runs.compile(request(3))
    assert hot.outcome.is_tiered
    runs.hot_code(hot, hot_number(hot))
    runs.use_idle_time(hot, 0)
    assert not runs.compile(request(3)).outcome.is_tiered
    assert runs.compile(request(5)).outcome.is_tiered
    assert runs.compile(request(3, optimize=False)).compiler is not None


def test_idle_time_does_not_serve_a_run_after_a_change_on_disk(runs, tmp_path):
    (tmp_path / "a.xe").write_text("println(other::N);")
    (tmp_path / "other.xe").write_text("const N: i32 = 1;")
    hot = runs.compile(RunRequest(tmp_path / "a.xe", {}))
    hot.was_hot = True
    runs.use_idle_time(hot, 0)
    assert not runs.compile(hot.request).outcome.is_tiered
    (tmp_path / "other.xe").write_text("const N: i32 = 2;")
    assert runs.compile(hot.request).outcome.is_tiered


@pytest.mark.parametrize("work", ["idle time", "hot code", "an abandoned run"])
def test_a_run_does_not_wait_for_the_optimiser(runs, endless_optimiser, work):
    hot = runs.compile(request(3))
    hot.was_hot = True
    if work == "idle time":
        in_thread(runs.use_idle_time, hot, 0)
    elif work == "hot code":
        in_thread(runs.hot_code, hot, hot_number(hot))
    else:
        in_thread(runs.compile, request(3, optimize=True), endless_optimiser.is_set)
    assert endless_optimiser.wait(TIMEOUT_SECONDS)
    next_run = in_thread(runs.compile, request(5))
    next_run.join(10)
    assert not next_run.is_alive()


def test_a_run_that_is_abandoned_at_any_step_does_not_spoil_the_next(runs, monkeypatch):
    monkeypatch.setattr("xero_core.backend.worker.runs._SECONDS_BETWEEN_QUESTIONS", 0)
    expected = {number: Runs(moves_to_folders=False).compile(request(number)).outcome.objects for number in (3, 5)}
    for steps in range(1000):
        assert runs.compile(request(3)).outcome.objects == expected[3]
        answers = iter([False] * steps)
        outcome = runs.compile(request(5), lambda: next(answers, True)).outcome  # noqa: B023
        assert runs.compile(request(5)).outcome.objects == expected[5]
        if isinstance(outcome, Image):
            break
        assert outcome == Refusal("")
    assert 2 < steps < 999


def test_edits_without_a_pause_leave_nothing_behind(runs, monkeypatch):
    def objects_after(numbers):
        for number in numbers:
            runs.compile(request(number))
        return len(gc.get_objects())

    monkeypatch.setattr(objects, "_compile", lambda _, key, __: (key, b"code"))
    monkeypatch.setattr("xero_core.backend.worker.runs._MOST_RUNS_UNCOLLECTED", 99)
    gc.disable()
    try:
        early, late = objects_after(range(1, 101)), objects_after(range(101, 301))
    finally:
        gc.enable()
    assert late - early < 200


def test_the_folder_of_a_run_is_left_again(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runs = Runs()
    compiled = runs.compile(request(3, file=tmp_path / "a.xe"))
    assert Path(os.getcwd()) != tmp_path
    runs.hot_code(compiled, hot_number(compiled))
    runs.use_idle_time(compiled, 0)
    assert Path(os.getcwd()) != tmp_path
