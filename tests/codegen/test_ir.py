import re

import pytest

from tests.support.executables import ir_of, run
from tests.support.natives import natives
from xero_core.backend import llvm
from xero_core.codegen import Debug
from xero_core.codegen.operations import OPERATIONS, TYPED_OPERATIONS
from xero_core.mir.instructions import Primitive
from xero_core.mir.lower.formats import Formatting
from xero_core.mir.lower.natives import expansions


def test_each_native_function_has_an_implementation_and_no_other_has():
    declared = {function.native_name for function in natives()}
    assert {*OPERATIONS, *TYPED_OPERATIONS, *expansions()} - {*Primitive, *Formatting} == declared


@pytest.mark.needs("cc")
@pytest.mark.parametrize("name", ['a "b" \\ 中%s.xe', "llvm.sin.xe", "\x01.xe"])
def test_names_and_strings_stay_text(name, tmp_path):
    long = "名" + "n" * 5000
    source = f"""
        struct 点 {{ {long}: string; }}
        fn {long}(@v1: 点) -> 点 {{ {long}: 点 = @v1; entry: i32; result: i32 = 1 / entry; return {long}; }}
        println("\\"\\\\00 %s @xero.write \0;");
        {long}(点 {{}});
    """
    outcome = run(source, tmp_path, name=name, debug=Debug.FULL)
    assert outcome.stdout == '"\\00 %s @xero.write ;\n'
    assert outcome.stderr.startswith(f"{name}:2:")
    assert f"in `{long}`" in outcome.stderr


def test_a_listing_keeps_each_function_under_its_name(tmp_path):
    source = """
        fn unused(n: i32) -> i32 { return n; }
        fn unused(x: f64) {}
        fn generic(items: array) {}
        struct point { fn norm() {} }
        fn outer(n: i32) { fn inner() -> i32 { return n; } }
    """
    ir = ir_of(source, tmp_path, optimize=True, debug=Debug.LINES, whole_program=False)
    with llvm.Compilation(ir, llvm.PORTABLE_CPU, optimize=True) as compilation:
        names = re.findall(r'^define .*?@"(main::.*?)"', compilation.ir(), re.MULTILINE)
    assert names == ["main::unused", "main::unused 2", "main::point::norm", "main::outer", "main::outer::inner"]


def test_each_specialisation_is_named_with_its_type_arguments(tmp_path):
    source = """
        fn size[=T=]() -> i64 { return 1; }
        struct box[=T=] { static fn new[=U=]() {} }
        size[=i32=](); size[=box[=char=]=](); box[=f64=]::new[=bool=]();
    """
    names = re.findall(r'^define .*?@"(main::(?!top).*?)"', ir_of(source, tmp_path), re.MULTILINE)
    assert names == ["main::size[=i32=]", "main::size[=box[=char=]=]", "main::box[=f64=]::new[=bool=]"]


def test_a_match_is_linear_in_its_arms(tmp_path):
    def size(count):
        variants = "".join(f"v{i}(string, i32);" for i in range(count))
        arms = "".join(f"e::v{i}(s, 1 | 2) => {{ if (s == s) return; }}" for i in range(count))
        source = f"enum e {{ {variants} }} fn f(x: e) {{ match (x) {{ {arms} else => {{}} }} }} x: e; f(x); println(x);"
        return ir_of(source, tmp_path).count("\n")

    assert size(400) - size(300) == pytest.approx(size(200) - size(100), rel=0.01)


@pytest.mark.needs("cc")
@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("return " + " + ".join(["n"] * 10_000) + ";", 20_000),
        ('s: string = "ab"; return (' + " + ".join(["s"] * 10_000) + ").len();", 20_000),
        ("return box {}" + ".next()" * 10_000 + ".text.len();", 1),
        (
            "if (n == 0) return 0;" + "".join(f"elif (n == {-i}) return {i};" for i in range(-2, 10_000)) + "return 0;",
            -2,
        ),
    ],
    ids=["terms", "joins", "calls", "arms"],
)
def test_flat_code_has_no_limit(body, expected, tmp_path):
    box = 'struct box { text: string; fn next() -> box { return box { text = "x" }; } }'
    source = f"{box} fn f(n: i32) -> i32 {{ {body} }} println(f(2));"
    assert run(source, tmp_path, optimize=True).stdout == f"{expected}\n"


def test_clean_up_is_linear_in_variables_and_exits(tmp_path):
    def size(count):
        rounds = "".join(f"s{i}: string; if (n == {i}) return s{i}; if (n < {i}) break;" for i in range(count))
        return ir_of(f'fn f(n: i32) -> string {{ while (true) {{ {rounds} }} return ""; }} f(1);', tmp_path).count("\n")

    assert size(300) - size(200) == size(200) - size(100)
