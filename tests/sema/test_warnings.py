"""The warnings that depend on other code follow each edit. What they mark is in `cases/warnings.txt`."""

import random

import pytest

from xero_core.sema.model.reach import Reach
from xero_core.source import Source
from xero_core.workspace import Workspace

FILE = "untitled:main"


def marked(workspace, text):
    workspace.open(Source(FILE, text))
    return [(str(one.code), one.span.text) for one in workspace.check(FILE)[FILE]]


def program(calls):
    return "".join(f"fn {name}() {{ {''.join(f'{one}(); ' for one in called)}}}\n" for name, called in calls.items())


@pytest.mark.parametrize("seed", range(8))
def test_unused_declarations_are_those_that_a_search_does_not_reach(seed):
    rng = random.Random(seed)
    names = ["main", *[f"f{n}" for n in range(11)]]
    calls = {name: [] for name in names}
    workspace = Workspace()
    for _ in range(60):
        for name in rng.sample(names, rng.choice([1, 1, 3])):
            calls[name] = rng.sample(names[1:], rng.choice([0, 1, 2, 2]))
        if rng.random() < 0.3:  # A function that is moved becomes a new unit.
            name = rng.choice(names)
            calls[name] = calls.pop(name)
        if rng.random() < 0.2:  # While one is missing there may be errors, and the changes pile up.
            missing = rng.choice(names)
            marked(workspace, program({name: called for name, called in calls.items() if name != missing}))
        reached = ["main"]
        for name in reached:
            reached += [one for one in calls[name] if one not in reached]
        expected = [("unused-declaration", name) for name in calls if name not in reached]
        assert marked(workspace, program(calls)) == expected


@pytest.mark.plain_form
def test_an_edit_that_cuts_nothing_off_walks_nothing(monkeypatch):
    calls = {"main": ["f0"], **{f"f{n}": [f"f{n + 1}"] for n in range(50)}, "f50": []}
    workspace = Workspace()
    assert marked(workspace, program(calls)) == []
    monkeypatch.setattr(Reach, "_spread", lambda *_: pytest.fail("the program was walked again"))
    for called in (["f21", "f21"], ["f21", "f40"], ["f21"]):
        assert marked(workspace, program(calls | {"f20": called})) == []


def test_a_statement_is_judged_again_when_a_body_far_from_it_changes():
    text = """
        struct counter { n: i32; fn bump() { step(&self.n); } fn value() -> i32 { return half(self.n); } }
        fn step(n: i32&) { n += 1; }
        fn half(n: i32) -> i32 { return n / 2; }
        fn f(c: counter) { c.value(); c.bump(); }
    """
    workspace, idle, lost = Workspace(), ("no-effect", "c.value()"), ("lost-change", "c.bump()")
    assert marked(workspace, text) == [idle, lost]
    assert marked(workspace, text.replace("n += 1;", "n += 1; println(n);")) == [idle]
    assert marked(workspace, text.replace("return n / 2;", "println(n); return n;")) == [lost]
    assert marked(workspace, text) == [idle, lost]
