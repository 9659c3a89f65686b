"""Where each target's assembly puts the arguments of a C function, since most of the targets cannot be run here."""

import re
from dataclasses import replace

import pytest

from tests.support.fixtures import Fixture
from xero_core.backend import llvm
from xero_core.backend.pipeline import host_options
from xero_core.bulk_work import bulk_work
from xero_core.codegen import Debug, generate
from xero_core.target import HOSTS

PLAIN = "extern fn cos(x: f64) -> f64; cos(2.5);"
VARIADIC = "extern fn log_line(level: i32, ...); log_line(7, 2.5);"
WELL_KNOWN = "extern fn ioctl(level: i32, request: i32, x: f64); ioctl(7, 7, 2.5);"
UNKNOWN = "extern fn log_line(level: i32, x: f64); log_line(7, 2.5);"

ON_THE_STACK = r"str\s+x\d+, \[sp(, #-16\]!|\])"
IN_A_FLOAT_REGISTER = r"fmov\s+d0, #2\.5"
COUNTED = r"mov\w*\s+(\$1, %al|al, 1)"
IN_BOTH_REGISTERS = r"xmm[12](?s:.*)(rdx|r8)"
FLOATS_OF_VARIADIC_CALLS = {
    "aarch64-macos": ON_THE_STACK,
    "aarch64-windows": r"mov\s+x[12], #4612811918334230528",
    "aarch64-linux": IN_A_FLOAT_REGISTER,
    "x86_64-linux": COUNTED,
    "x86_64-macos": COUNTED,
    "x86_64-windows": IN_BOTH_REGISTERS,
}


def ir_for(text, target, folder):
    with bulk_work():
        options = replace(host_options(True, True, Debug.NONE), target=HOSTS[target])
        return generate(Fixture(text, folder).module, options)


def before_the_call(text, target, folder):
    """The optimised instructions since the last label or other call."""
    name = re.match(r"extern fn (\w+)", text)[1]
    with llvm.Compilation(ir_for(text, target, folder), llvm.PORTABLE_CPU, True, HOSTS[target]) as compilation:
        before = re.split(rf"\t(?:bl|callq?)\s+_?{name}\b", compilation.assembly())[0]
    return re.split(r"\t(?:bl|callq?)\s|^\S+:", before, flags=re.MULTILINE)[-1]


@pytest.mark.parametrize("text", [VARIADIC, WELL_KNOWN], ids=["declared", "well known"])
@pytest.mark.parametrize("target", HOSTS)
def test_an_extra_float_goes_where_a_variadic_function_looks(target, text, tmp_path):
    assert re.search(FLOATS_OF_VARIADIC_CALLS[target], before_the_call(text, target, tmp_path))


@pytest.mark.parametrize("target", [name for name in HOSTS if name.startswith("aarch64")])
def test_any_other_call_is_plain_on_arm64(target, tmp_path):
    assert re.search(r'call double \(double\) @"\\01_?cos"', ir_for(PLAIN, target, tmp_path))
    assert re.search(IN_A_FLOAT_REGISTER, before_the_call(PLAIN, target, tmp_path))


@pytest.mark.parametrize("target", [name for name in HOSTS if name.startswith("x86_64")])
def test_any_call_suits_a_variadic_function_on_x86_64(target, tmp_path):
    assert re.search(FLOATS_OF_VARIADIC_CALLS[target], before_the_call(UNKNOWN, target, tmp_path))
