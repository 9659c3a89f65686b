"""Long constants and literals are bytes in the IR, and hold what code for each element would give."""

import pytest

from tests.support.analyses import check
from tests.support.commands import xero
from tests.support.work import assert_linear, calls_made, repeated
from xero_core.codegen import Debug, Generator, Options
from xero_core.target import host_target

TYPES = """
const k: i16 = -3;
enum colour { red; green; }
enum shape { dot; line(i8, f64); named(colour, (bool, u64)); }
enum list { end; cell(i32, list); }
struct nothing {}
struct mixed { a: i8; b: f64; c: char; d: nothing; e: range[=i32=]; f: array[=u16, 2=]; g: f32; }
struct counted { n: i32; fn @copy() -> counted { print("+"); return counted { n = self.n }; } }
"""
# For each type, the forms that its elements take in turn.
PLAIN = {
    "i8": ["-128", "THIS"],
    "u64": ["18446744073709551615", "THIS"],
    "f32": ["0.1", "-THIS.5"],
    "f64": ["-0.0", "THIS"],
    "bool": ["true", "false", "THIS > 9"],
    "char": ["'a'", "'语'"],
    "colour": ["colour::red", "colour::green"],
    "(i16, bool, i64)": ["(k, true, -THIS)"],
    "shape": ["shape::dot", "shape::line(-THIS, 2.5)", "shape::named(colour::green, (true, THIS))"],
    "option[=i32=]": ["option::none", "option::some(THIS)"],
    "array[=i32, 2=]": ["[THIS, 1]"],
    "nothing": ["nothing {}"],
}
OTHERS = {
    "mixed": ["mixed { a = THIS, b = 0.5, c = '文', e = 1..=THIS, f = [THIS, 65535] }", "mixed { g = 1.5 }"],
    "(i32, string)": ['(THIS, "词THIS")', '(0, "")'],
    "list": ["list::end", "list::cell(THIS, list::end)"],
    "(i32, map[=i32, char=])": ["(1, [THIS: 'x'])"],
}
COUNT = 70


def elements(forms, count=COUNT):
    return [forms[n % len(forms)].replace("THIS", str(n % 100)) for n in range(count)]


def ir_of(text):
    module, found = check(text)
    assert not [one for one in found if one.is_error]
    return Generator(module, Options(host_target(), False, True, Debug.NONE, str), False).update().whole().text()


def test_tables_hold_their_elements(tmp_path):
    text = TYPES
    for number, (type, forms) in enumerate((PLAIN | OTHERS).items()):
        listed = ", ".join(elements(forms))
        text += f"""
        const c{number}: array[={type}=] = [{listed}];
        fn f{number}(first: {type}) {{
            literal: array[={type}=] = [{listed}];
            built: array[={type}=] = [first, {", ".join(elements(forms)[1:])}];
            assert(f"{{c{number}:?}}" == f"{{built:?}}" && f"{{literal:?}}" == f"{{built:?}}");
            literal[1] = first;
            literal.push_back(first);
        }}
        for (_round in 0..2) f{number}({elements(forms)[0]});
        """
    text += f"""
    pairs := [{", ".join(elements(["(THIS, 'a'): shape::line(THIS, 0.5)"]))}];
    pairs[(1, 'b')] = shape::dot;
    observed := [{", ".join(elements(["counted { n = THIS }"]))}];
    println(pairs.len(), pairs[(69, 'a')], observed[69].n);
    """
    (tmp_path / "main.xe").write_text(text, encoding="utf-8")
    outcome = xero("run", "main.xe", cwd=tmp_path)
    assert (outcome.stderr, outcome.stdout) == ("", "71 main::shape::line(69, 0.500000) 69\n")


def test_a_map_and_a_set_with_the_same_bytes_both_find_their_keys(tmp_path):
    entries, pairs = ", ".join(elements(["THIS: 1"])), ", ".join(elements(["(THIS, 1)"]))
    (tmp_path / "main.xe").write_text(f"""
        const both: (map[=i32, i32=], set[=(i32, i32)=]) = ([{entries}], [{pairs}]);
        for (n in 0..{COUNT}) assert(both.0.has(n) && both.1.has((n, 1)));
    """)
    outcome = xero("run", "main.xe", cwd=tmp_path)
    assert (outcome.returncode, outcome.stderr) == (0, "")


def test_each_test_starts_with_an_unchanged_constant(tmp_path):
    test = 'test "THIS" { assert(string(c) == "{0: 0, 1: 1}"); }\n'
    (tmp_path / "main.xe").write_text(
        "struct s { m: map[=i64, i32=]; fn @print() { self.m[self.m.len()] = 1; print(self.m); } }\n"
        "const c = s { m = [0: 0] };\n" + "".join(elements([test], 3))
    )
    outcome = xero("test", "main.xe", cwd=tmp_path)
    assert outcome.returncode == 0 and "3 passed" in outcome.stdout


@pytest.mark.parametrize("type", PLAIN)
def test_a_longer_table_adds_only_bytes(type):
    def words(count):
        listed = ", ".join(elements(PLAIN[type], count))
        return len(ir_of(f"{TYPES} a: array[={type}=] = [{listed}]; println(a.len());").split())

    assert words(COUNT) == words(2 * COUNT)


def test_the_facts_of_nested_types_take_linear_work():
    def work(count):
        text = repeated(count, "struct sTHIS { inner: array[=sNEXT=]; } println(sTHIS {});") + f"struct s{count} {{}}"
        return calls_made(lambda: ir_of(text))

    assert_linear(work, step=12)
