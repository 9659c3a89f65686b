"""Whatever the text, Sema answers; and what it accepts, it has fully resolved."""

import os
import random

import pytest

from tests.support.analyses import check, random_edit, read
from tests.support.conformance import SINGLE_FILES
from xero_core.sema.model import typed
from xero_core.sema.model.walk import descendants
from xero_core.sema.program import body_of, functions_of, top_level_statements

MANY = 10_000


def compiled_nodes(module):
    pending = [statement for _, statement in top_level_statements(module)] + [*map(body_of, functions_of(module))]
    seen = set()
    while pending:
        root = pending.pop()
        templates = set()
        for node in descendants([root]):
            if isinstance(node, typed.Body) and node.signature.type_parameters:
                templates.update(descendants([node]))
            if isinstance(node, typed.Body):
                templates.update(descendants(node.defaults))
            if node in templates:
                continue
            if isinstance(node, typed.Call) and not node.signature.function.is_native and node.signature not in seen:
                seen.add(node.signature)
                pending.append(body_of(node.signature))
            yield node


@pytest.mark.parametrize("seed", range(int(os.environ.get("XERO_EDIT_SEEDS", "20"))))
def test_a_program_without_errors_is_fully_resolved(seed):
    rng = random.Random(seed)
    for _ in range(30):
        source = read(rng.choice(SINGLE_FILES))
        text = source.edited(*random_edit(source, rng)).text
        module, diagnostics = check(text)
        if not any(one.is_error for one in diagnostics):
            for node in compiled_nodes(module):
                assert not isinstance(node, typed.Unresolved | typed.UnresolvedCall), text
                holds_template = isinstance(node, typed.LocalUse) and node.local.function is not None
                if isinstance(node, typed.BaseExpression | typed.BasePattern) and not holds_template:
                    assert not node.resolved_type.is_vague, text


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("x: i32; println(" + " + ".join(["x"] * MANY) + ");", id="sum"),
        pytest.param("const x: string = " + " + ".join(['"a"'] * MANY) + ";", id="constant sum"),
        pytest.param("a: array = [1]; n: i32 = " + " + ".join(["a.len()"] * MANY) + ";", id="lengths"),
        pytest.param("x: i32; println(x" + ".@neg()" * MANY + ");", id="chain"),
        pytest.param("x: i32; if (x == 0) {}" + " elif (x == 1) {}" * MANY, id="elif"),
        pytest.param("x: i32; match (x) {" + "".join(f"{n} => {{}}" for n in range(MANY)) + "_ => {} }", id="arms"),
        pytest.param(
            "".join(f"const c{n}: i32 = c{n + 1};" for n in range(MANY)) + f"const c{MANY}: i32 = 0;", id="constants"
        ),
        pytest.param(
            "".join(f"struct s{n} {{ f: s{n + 1}; }}" for n in range(MANY)) + f"struct s{MANY} {{}}", id="structs"
        ),
        pytest.param("x: i32; println(if (x == 0) 0" + " elif (x == 1) 1" * MANY + " else 2);", id="elif values"),
        pytest.param("x: i32;" + "if (x == 1) println(x); else " * MANY + "{}", id="else if"),
        pytest.param("x: i32; if (x is 0" + " && x is 0..=1" * MANY + ") {}", id="is"),
        pytest.param('x: i32; println(f"' + "{x:4}" * MANY + '");', id="holes"),
        pytest.param("macro sum(x) => " + " + ".join(["x"] * MANY) + "; println(sum!(1));", id="macro body"),
        pytest.param("macro same(x) => x; println(" + " + ".join(["same!(1)"] * MANY) + ");", id="macro calls"),
        pytest.param("fn all[=T=](_x: T...) {} all(" + "1, " * MANY + "2.5);", id="variadic"),
        pytest.param("println([" + "option::none, " * MANY + "option::some(1)]);", id="undecided"),
        pytest.param(
            "".join(f"type t{n} = t{n + 1};" for n in range(MANY)) + f"enum t{MANY} {{ a; }} println(t0::a);",
            id="aliases",
        ),
        pytest.param("x0 := 0;" + "".join(f"x{n + 1} := x{n};" for n in range(MANY)), id="inferred"),
        pytest.param(
            "enum e {"
            + "".join(f"v{n}(i32);" for n in range(MANY))
            + "} x: e; match (x) {"
            + "".join(f"e::v{n}(_) => {{}}" for n in range(MANY))
            + "}",
            id="payloads",
        ),
    ],
)
def test_flat_code_has_no_limit(text):
    assert check(text)[1] == []
