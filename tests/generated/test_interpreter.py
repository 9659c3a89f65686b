"""The interpreter judges the compiler, so it is held to results that are known without either."""

import re
from pathlib import Path

import pytest

from tests.generated.generator import checked_module
from tests.generated.interpreter import Outcome, interpret
from tests.generated.memory import UnjudgedError
from xero_core.workspace import Workspace

PROGRAMS = Path(__file__).parent.parent / "programs"
JUDGE_IS_HELD_TO = [
    *[f"core/run/rule_{name}" for name in ("release*", "copy*", "*views", "temp*")],
    *[f"extended/run/rule_{name}" for name in ("lifetimes*", "format*", "bit*", "generic*", "macro*", "*patterns")],
    *[f"extended/run/rule_{name}" for name in ("*_arguments", "variadics", "i?_expression", "payload*", "traits")],
    *["core/fault/borrow*", "extended/fault/m*", "extended/fault/*trait*"],
    *[f"additions/run/{name}_*" for name in ("block", "fixed", "format", "in_place", "loop", "map", "match", "set")],
    *[
        f"additions/run/{name}*"
        for name in ("equality", "keys", "open", "try", "unsigned", "tuple_[dlv]", "recursive_[lv][ia]")
    ],
    *[f"additions/fault/{name}_*" for name in ("fixed", "in_place", "match", "open", "try", "tuple", "unsigned")],
]
C_MEMORY = """
    extern fn calloc(count: i64, size: i64) -> ptr[=i8=];
    extern fn malloc(size: i64) -> ptr[=i8=];
    extern fn free(block: ptr[=i8=]);
    extern fn memset(target: padded&, byte: i32, size: i64) -> ptr[=i8=];
    extern fn memcpy(target: ptr[=i8=], source: ptr[=i8=], size: i64) -> ptr[=i8=];
    extern fn frexp(number: f64, exponent: i32&) -> f64;
    struct padded { tag: i8; count: i32; }
    bytes := calloc(2, sizeof[=padded=]());
    all := ptr[=padded=](bytes);
"""


@pytest.mark.parametrize(
    "path",
    sorted(path for name in JUDGE_IS_HELD_TO for path in PROGRAMS.glob(f"{name}.xe")),
    ids=lambda path: path.stem,
)
def test_it_agrees_with_the_conformance_programs(path):
    marks = [re.search(r"# fault: (\S+)", line) for line in path.read_text(encoding="utf-8").splitlines()]
    fault = next(((line, mark[1]) for line, mark in enumerate(marks, 1) if mark), None)
    outcome = interpret(Workspace().module(path.resolve()))
    assert (outcome.stdout, outcome.fault) == (path.with_suffix(".out").read_text(encoding="utf-8"), fault)


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("r: i32& = all[1].count; bytes[13] = 1; print(r, sizeof[=padded=]());", "256 8"),
        ("print(all[0], ptr[=padded=](memset(&all[0], 1, 1))[0].tag);", "padded { tag = 0, count = 0 } 1"),
        ("own := padded { count = 256 }; memset(&own, 2, 5); print(own);", "padded { tag = 2, count = 258 }"),
        ("e := 0; print(frexp(48.0, &e), e, frexp(1.0, &all[0].count), bytes[4]);", "0.750000 6 0.500000 1"),
        ("ptr[=f32=](bytes)[0] = 1.0; print(ptr[=i32=](bytes)[0]);", "1065353216"),
    ],
)
def test_it_models_c_memory_as_bytes(text, printed):
    assert interpret(checked_module(C_MEMORY + text)) == Outcome(printed, 0)


@pytest.mark.parametrize(
    "text",
    [
        "print(bytes[16]);",
        "print(malloc(1)[0]);",
        "free(bytes); print(all[0]);",
        "all[0] = padded {}; print(bytes[1]);",
        "bytes[0] = 2; print(ptr[=bool=](bytes)[0]);",
        "memcpy(bytes, bytes, 2);",
    ],
)
def test_it_does_not_judge_what_c_leaves_undefined(text):
    with pytest.raises(UnjudgedError):
        interpret(checked_module(C_MEMORY + text))


@pytest.mark.parametrize(
    "text",
    [
        "n := 0; while (n < 99) n += 1;",
        "n := 0; fn more() -> bool { n += 1; return n < 99; } while (more()) {}",
        "a := [0]; while (a.len() < 99) a.push_back(0);",
        "fn f(n: i32) { if (n < 99) f(n + 1); } f(0);",
        "fn g() {} fn f(n: i32) { g(); g(); if (n < 99) f(n + 1); } f(0);",
        C_MEMORY + "while (bytes[0] < 99) bytes[0] += 1;",
    ],
)
def test_it_does_not_take_a_long_run_for_endless(text):
    assert interpret(checked_module(text)) == Outcome("", 0)
