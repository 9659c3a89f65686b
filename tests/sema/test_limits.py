"""Specialisation and expansion go exactly as deep as promised, and what doubles at each step is refused."""

import pytest

from tests.support.analyses import check


def steps(count, step):
    return "".join(step.replace("THIS", str(n)).replace("NEXT", str(n + 1)) for n in range(1, count))


def nested(count, opening, inner, closing):
    return opening * count + inner + closing * count


def specialisations(count, calls="fNEXT(x);"):
    return steps(count, f"fn fTHIS[=T=](x: T) {{ {calls} }}") + f"fn f{count}[=T=](x: T) {{ println([x]); }} f1(1);"


def expansions(count, body="mNEXT!(x)"):
    return steps(count, f"macro mTHIS(x) => {body};") + f"macro m{count}(x) => x; println(m1!(1));"


BOX = "struct box[=T=] { item: T; fn @copy() -> box[=T=] { return box { item = self.item }; } }"
PAIR = "struct pair[=A, B=] { a: array[=A=]; b: array[=B=]; }"

ACCEPTED = {
    "100 specialisations": specialisations(100),
    "128 expansions": expansions(128),
    "a deeper written type": f"{BOX} x: {nested(150, 'box[=', 'i32', '=]')}; println(x);",
    "deeper macro arguments": f"macro next(x) => x + 1; println({nested(150, 'next!(', '1', ')')});",
    "nested inference": f"fn same[=T=](x: T) -> T {{ return x; }} println({nested(100, 'same(', '1', ')')});",
    "a growing result": "struct s[=T=] { fn up() -> s[=array[=T=]=] { return s {}; } } _ := s[=i8=] {}.up();",
}
REFUSED = {
    "101 specialisations": specialisations(101),
    "129 expansions": expansions(129),
    "specialisations": specialisations(40, "fNEXT([x]); fNEXT(option::some(x));"),
    "macro bodies": expansions(40, "mNEXT!(x) + mNEXT!(x)"),
    "macro arguments": f"macro twice(x) => x + x; n := 1; println({nested(40, 'twice!(', 'n', ')')});",
    "defaults": "fn f1(a: i32 = 1) -> i32 { return a; }"
    + steps(40, "fn fNEXT(a: i32 = fTHIS() + fTHIS()) -> i32 { return a; }")
    + "f40();",
    "aliases": f"{PAIR} type t1 = i32;" + steps(40, "type tNEXT = pair[=tTHIS, tTHIS=];"),
    "function types": "type t1 = i32;" + steps(13, "type tNEXT = fn(tTHIS) -> tTHIS;") + "_: fn(t13) -> t13;",
    "generic aliases": f"{PAIR} type t1[=T=] = pair[=T, T=];" + steps(40, "type tNEXT[=T=] = tTHIS[=tTHIS[=T=]=];"),
}


@pytest.mark.parametrize("name", ACCEPTED)
def test_within_the_limits(name):
    assert check(ACCEPTED[name])[1] == []


@pytest.mark.parametrize("name", REFUSED)
def test_beyond_the_limits(name):
    assert [one.code for one in check(REFUSED[name])[1]] == ["limit-exceeded"]


@pytest.mark.parametrize(
    ("link", "code"),
    [
        ("const aTHIS = aNEXT;", "recursive-constant"),
        ("struct aTHIS { held: aNEXT; }", "recursive-type"),
        ("type aTHIS = aNEXT;", "recursive-type"),
    ],
)
def test_a_long_cycle_is_reported_once_at_its_first_member(link, code):
    (found,) = check(steps(3000, link) + link.replace("THIS", "3000").replace("NEXT", "1001"))[1]
    assert (found.code, found.span.text, len(found.related)) == (code, "a1001", 1999)
