"""Every refactoring of small random programs, in which almost anything may fail, judged by the interpreter."""

import random

import pytest

from tests.generated.interpreter import interpret
from tests.support.actions import module_of, outcomes, places_in
from xero_core.bulk_work import bulk_work
from xero_core.sema.reports import module_diagnostics

CONTEXT = """\
struct box { items: array[=i32=]; fn add(n: i32) -> i32 { self.items.push_back(n); return n; } }
fn loud(n: i32) -> i32 { println("loud", n); return n; }
fn wipe(items: array[=i32=]&) -> i32 { items.clear(); return 1; }
fn bump(n: i32&, by: i32) -> i32 { n += by; return n; }
fn part(items: array[=i32=]&) -> arrayview[=i32=] { return items[0..2]; }
fn first(v: arrayview[=i32=], n: i32) -> i32 { return v[n]; }
fn main() {
a := [1, 2, 3]; g := [[1, 2], [3]]; v := a[0..3]; n := 2; m: map[=i32, i32=]; m[1] = 1; bs := [box {}];
o := option::some(1); if (n == %d) o = option::none;
"""
# `N` stands for a number, and `S` for a sequence or view.
NUMBERS = [
    *["a[N]", "v[N]", "S[N]", "m[N]", "g[N][N]", "(N / N)", "(N + N)", "i32(S.len())", "o.unwrap()", "loud(N)"],
    *["wipe(&a)", "wipe(g[N])", "bump(&n, N)", "bump(a[N], N)", "bump(m[N], N)", "bs[N].add(N)", "first(S[0..N], N)"],
    *["(if (N > N) N else N)", "(if (N > N && S == S) 0 else 1)", "i32(char(N - 1))", 'i32(f"{S}{N}".len())'],
]
SEQUENCES = ["a", "v", "g[N]", "a[N..N]", "v[0..N]", "a[0..N..2]", "part(&a)", "[N, N]", "(-S)", "(a + S)"]
STATEMENTS = [
    *["println(N, N);", "println(S, N, S);", "a[N] = N;", "g[N][N] += N;", "m[N] = N;", "a.push_back(N);"],
    *["g[N].insert(N, N);", "a.clear();", "a.pop_back();", "v = N;", "a[0..N] = [N];", "g[N] = S;", "g.clear();"],
    *["for (x in S) println(x, N);", "for (x in 0..N..N) println(x);", "if (N > N) println(N);", "a += S;"],
]
DECLARATIONS = [
    *[("t := N;", "N"), ("t := N;", "N"), ("t: i32& = a[N];", "N"), ("t: i32& = g[N][N];", "N")],
    *[("t := S;", "S"), ("t: array[=i32=] = S;", "S"), ("t: array[=i32=]& = g[N];", "S")],
]


def filled(choose, template, depth, declared):
    def one(letter):
        if letter == declared and choose.random() < 0.35:
            return "t"
        if depth <= 0 or choose.random() < 0.35:
            return choose.choice(["0", "0", "1", "1", "n", "5"] if letter == "N" else ["a", "v"])
        return filled(choose, choose.choice(NUMBERS if letter == "N" else SEQUENCES), depth - 1, declared)

    return "".join(one(letter) if letter in "NS" else letter for letter in template)


def random_program(choose):
    declaration, declared = choose.choice(DECLARATIONS)
    lines = [choose.choice(["", "", "a.pop_back();", "r: i32& = a[0];", "r: i32& = g[0][0];"])]
    lines += [filled(choose, declaration, 1, "")]
    lines += [filled(choose, choose.choice(STATEMENTS), 2, declared) for _ in range(2)]
    context = CONTEXT % choose.randrange(4)
    return context + "\n".join(lines) + "\nprintln(a, g, m, n);\n}\n", len(context)


def ending(text):
    outcome = interpret(module_of(text))
    return outcome.stdout, outcome.fault and outcome.fault[1]


@bulk_work()
def check_program(seed):
    """Gives how many actions it tried."""
    text, start = random_program(random.Random(seed))
    module = module_of(text)
    if any(diagnostic.is_error for diagnostic in module_diagnostics(module)):
        return 0
    places = {place for place in places_in(module) if place[0] >= start}
    results = {result for place in sorted(places) for _, result in outcomes(module, *place)}
    expected = ending(text)
    for result in results:
        assert ending(result) == expected, f"{text[start:]}\nbecame\n{result[start:]}"
    return len(results)


@pytest.mark.parametrize("first_seed", range(0, 40, 10))
def test_every_action_keeps_the_output_and_the_fault(first_seed):
    assert sum(map(check_program, range(first_seed, first_seed + 10))) > 50
