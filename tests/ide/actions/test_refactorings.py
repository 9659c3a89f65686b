import pytest

from tests.support.actions import check, offered, outcomes
from tests.support.fixtures import Fixture
from xero_lsp.ide.actions import actions_at

CONTEXT = """\
struct noisy { n: i32; fn @copy() -> noisy { println("copy"); return noisy { n = self.n }; } }
struct point { x: i32; y: i32; fn shift() { self.x += 1; } fn @print() { print(self.x); } }
count: i32;
fn next() -> i32 { count += 1; return count; }
fn loud(n: i32) -> i32 { println(n); return n; }
fn twice(n: i32) -> i32 { return n * 2; }
fn bump(n: i32&) -> i32 { n += 1; return n; }
fn which(n: i32) {}
fn which(n: i32&) {}
fn f(a: array[=i32=], n: i32, ps: array[=point=], s: f32) {
"""


def check_body(folder, title, before, after):
    check(folder, title, f"{CONTEXT}{before} }}", after and f"{CONTEXT}{after} }}")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("println(«n * 2» + 1);", "value: i32 = n * 2;\nprintln(value + 1);"),
        ("println(«(n + 2)» * 3);", "value: i32 = n + 2;\nprintln(value * 3);"),
        ("{ println(«a[0] » + a[1]); }", "{ value: i32 = a[0]; println(value  + a[1]); }"),
        ("{ println(a[0] + «a[1]»); }", None),
        ("{ println(«loud(1)», loud(2)); }", "{ value: i32 = loud(1); println(value, loud(2)); }"),
        ("{ println(twice(1), «loud(2)»); }", "{ value: i32 = loud(2); println(twice(1), value); }"),
        ("{ a.push_back(«next()»); }", "{ value: i32 = next(); a.push_back(value); }"),
        ("{ n += «bump(&n)»; }", "{ value: i32 = bump(&n); n += value; }"),
        ("{ s = s * «0.1»; }", "{ value: f32 = 0.1; s = s * value; }"),
        ("{ n = «a.len() - 1»; }", "{ value: i32 = a.len() - 1; n = value; }"),
        ("{ println(«ps[0]».x); }", "{ value: point = ps[0]; println(value.x); }"),
        ("{ println(«a[0..1]»); }", "{ value: arrayview[=i32=] = a[0..1]; println(value); }"),
        ("{ if (n > 0 && «n < 9») {} }", "{ value: bool = n < 9; if (n > 0 && value) {} }"),
        ("{ while (n < «a.len()») n += 1; }", "{ value: i64 = a.len(); while (n < value) n += 1; }"),
        ("if (n > 0) println(«1 / n»); else {}", "if (n > 0) { value: i32 = 1 / n; println(value); } else {}"),
        ("{ value: i32 = «n + 1»; oops(value); }", "{ value2: i32 = n + 1; value: i32 = value2; oops(value); }"),
        ("{ ps[0].x = «ps[1]».x; }", "{ value: point = ps[1]; ps[0].x = value.x; }"),
        ("x: noisy; y: noisy; fn g() { println(x.n, «y.n»); }", None),
        ("println(loud(1), «loud(2)»);", None),
        ("println(next(), «count + 1»);", None),
        ("println(n, «bump(&n)»);", None),
        ("println(loud(1), «a[9]»);", None),
        ("a[«n + 0»] = bump(&n);", None),
        ("if (n != 0 && «9 / n» > 1) {}", None),
        ("if (n == 0) {} elif («loud(1)» > 1) {}", None),
        ("while («n + 1» < 9) n += 1;", None),
        ("while («next()» < 9) {}", None),
        ("r: i32& = n; while («n + 1» < 9) r += 1;", None),
        ("«ps[0]».shift();", None),
        ("«a[0]» = 1;", None),
        ("bump(«a[0]»);", None),
        ("which(«a[0]»);", None),
        ("g: array = [[1]]; println(«g[0][0..1]»); g.clear();", None),
        ("println(«noisy {}».n);", None),
        ("match (n) { «1» => {} _ => {} }", None),
        ("println(1 + «2 + 3»);", None),
        ("println(«n + oops»);", None),
    ],
)
def test_extract_variable(tmp_path, before, after):
    check_body(tmp_path, "Extract into a variable", before, after)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("$0t: i32 = n + 1;\nprintln(t * t, t - 1, 1 - t);", "println((n + 1) * (n + 1), n + 1 - 1, 1 - (n + 1));"),
        ("t: i32 = n * 2;\nn = $0t + 1;", "n = n * 2 + 1;"),
        ("$0t: i32 = loud(1);\nprintln(t);", "println(loud(1));"),
        ("$0t: i32 = a[0];\nprintln(t); println(t);", "println(a[0]); println(a[0]);"),
        ("$0t: i32 = n * 2;\nwhile (true) println(t);", "while (true) println(n * 2);"),
        ("$0t: f64 = n;\nprintln(t / 2);", "println(f64(n) / 2);"),
        ("$0t: array = a[0..1];\nprintln(t);", "println(array(a[0..1]));"),
        ("$0t: i32 = 5;\nprintln(-t);", "println(-(5));"),
        ("$0t: i64 = a.len();\na[0] = 1; println(t);", "a[0] = 1; println(a.len());"),
        ("$0t: point = point { x = n };\nprintln(t);", "println(point { x = n });"),
        ("$0r: point& = ps[n];\nr.x = 1; r.shift();", "ps[n].x = 1; ps[n].shift();"),
        ("const $0k: i32 = 2;\nfn g() { println(k); }", "fn g() { println(2); }"),
        ("$0t: i32 = n;\nn = 2; println(t);", None),
        ("$0t: i32 = n;\nt += 1; println(t);", None),
        ("$0t: i32 = n;\nbump(&t);", None),
        ("$0t: i32 = n;\nr: i32& = t; r = 1;", None),
        ("r: i32& = n; $0t: i32 = n;\nr = 2; println(t);", None),
        ("$0t: i32 = count;\nnext(); println(t);", None),
        ("$0t: i32 = n;\nwhile (n < 9) { println(t); n += 1; }", None),
        ("$0t: i32 = loud(1);\nprintln(t, t);", None),
        ("$0t: i32 = loud(1);\nprintln(2); println(t);", None),
        ("$0t: i32 = loud(1);\nif (n > 0) println(t);", None),
        ("$0t: i32 = 1 / n;\nif (n == 0) return; println(t);", None),
        ("$0t: i32 = n;\n{ n: i32 = 2; println(t, n); }", None),
        ("$0t: i32 = count;\nfn g() { println(t); } next(); g();", None),
        ("$0r: i32& = count;\nfn g() { println(r); } next(); g();", None),
        ("$0r: i32& = a[9];\nfn g(x: i32&, y: i32) {} g(r, loud(1));", None),
        ("$0t: array = a;\nfor (x in t) { a[1] = x; }", None),
        ("$0t: f64 = 0.1;\nprintln(s * t); s = t;", None),
        ("$0t: array[=f64=] = [1];\nprintln(t);", None),
        ("$0t: i32 = a[0];\nwhich(t);", None),
        ("$0r: i32& = a[n];\nn += 1; r = 1;", None),
        ("$0r: i32& = a[0];\nprintln(r); a.push_back(1);", None),
        ("x: noisy; $0t: noisy = x;\nprintln(t.n);", None),
    ],
)
def test_inline_variable(tmp_path, before, after):
    check_body(tmp_path, "Inline", before, after)


def test_a_top_level_variable_is_inlined_unless_a_function_uses_it(tmp_path):
    check(tmp_path, "Inline", "n: i32 = 2;\n$0t: i32 = n + 1;\nprintln(t);", "n: i32 = 2;\nprintln(n + 1);")
    check(tmp_path, "Inline", "show();\n$0t: i32 = 1;\nfn show() { println(t); }", None)


@pytest.mark.parametrize(
    ("before", "call", "function"),
    [
        ("println(«n + a[0]»);", "println(extracted(n, a));", "(n: i32, a: array[=i32=]) -> i32 {return n + a[0];"),
        ("while («bump(&n) < 9») {}", "while (extracted(&n)) {}", "(n: i32&) -> bool {return bump(&n) < 9;"),
        ("«n += 1; println(s)»;", "extracted(&n, s);", "(n: i32&, s: f32) {n += 1; println(s);"),
        ("«t: i32 = n;» t += 1;", "t: i32 = extracted(n); t += 1;", "(n: i32) -> i32 {t: i32 = n;\n    return t;"),
        ("x: noisy; «println(x.n);»", "x: noisy; extracted(&x);", "(x: noisy&) {println(x.n);"),
        ("r: i32& = n; «r = n + 1;»", "r: i32& = n; extracted(r, &n);", "(r: i32&, n: i32&) {r = n + 1;"),
        (
            "«t: i32;\nu: array = [n];» t = u[0];",
            "(t, u) := extracted(n); t = u[0];",
            "(n: i32) -> (i32, array[=i32=]) {t: i32;\n    u: array = [n];\n    return (t, u);",
        ),
        ("«while (true) break;»", "extracted();", "() {while (true) break;"),
        ("«if (n > 0) return; loud(1);»", "extracted(n);", "(n: i32) {if (n > 0) return; loud(1);"),
        (
            "while (true) { «if (n > 0) break;» }",
            "while (true) { if (extracted(n)) { break; } }",
            "(n: i32) -> bool {if (n > 0) return true;\n    return false;",
        ),
        (
            "if (n > 1) «for (_v in a) return;» else loud(1);",
            "if (n > 1) { if (extracted(a)) { return; } } else loud(1);",
            "(a: array[=i32=]) -> bool {for (_v in a) return true;\n    return false;",
        ),
        (
            "for (v in a) {\n«t: i32 = v; if (t > 0) continue;» loud(t); }",
            "for (v in a) {\nt: i32;\nif (extracted(v, &t)) { continue; } loud(t); }",
            "(v: i32, t: i32&) -> bool {t = v; if (t > 0) return true;\n    return false;",
        ),
        (
            "while (true) { «loud(n); break;» }",
            "while (true) { extracted(n); break; }",
            "(n: i32) {loud(n); return;",
        ),
        ("g: function = twice; «g(1);»", "g: function = twice; extracted(&g);", "(g: (fn(i32) -> i32)&) {g(1);"),
    ],
)
def test_extract_function(tmp_path, before, call, function):
    header, body = function.split(" {", 1)
    after = f"{CONTEXT}{call} }}\n\nfn extracted{header} {{\n    {body}\n}}"
    check(tmp_path, "Extract into a function", f"{CONTEXT}{before} }}", after)


@pytest.mark.parametrize(
    "before",
    [
        "while (true) { «if (n > 0) break; else continue;» }",
        "while (true) { «break;» }",
        "«t: i32 = count; count: i32 = 2; if (n > 0) return;» println(t, count);",
        "«t: noisy; u: i32;» println(t, u);",
        "«x: noisy; println(x.n);» loud(1);",
        "«r: i32& = a[0]; r = 1;» a.push_back(1);",
        "«which(n); n = 1;»",
        "«ps[0]».shift();",
        "loud(«1); loud(2»);",
        "«oops();»",
    ],
)
def test_no_function_is_extracted(tmp_path, before):
    check_body(tmp_path, "Extract into a function", before, None)


def test_an_early_result_comes_back_through_a_reference(tmp_path):
    before = """
        fn sign(n: i32) -> i32 {
            «if (n < 0) return -1;
            if (n > 0) {
                return 1;
            }»
            return 0;
        }
    """
    after = """
        fn sign(n: i32) -> i32 {
            result: i32;
            if (extracted(n, &result)) { return result; }
            return 0;
        }

        fn extracted(n: i32, result: i32&) -> bool {
            if (n < 0) { result = -1; return true; }
            if (n > 0) {
                result = 1;
                return true;
            }
            return false;
        }
    """
    check(tmp_path, "Extract into a function", before, after)


def test_an_extracted_method_keeps_comments_tabs_and_line_ends(tmp_path):
    before = "struct s {\n\tn: i32;\n\tfn f() -> i32 {\n«\t\tself.n += 1; # up\n\t\treturn self.n;\n»\t}\n}"
    after = (
        "struct s {\n\tn: i32;\n\tfn f() -> i32 {\n\t\treturn self.extracted();\n\t}\n\n"
        "\tfn extracted() -> i32 {\n\t\tself.n += 1; # up\n\t\treturn self.n;\n\t}\n}"
    )
    assert offered(before.replace("\n", "\r\n"), tmp_path) == {"Extract into a method": after.replace("\n", "\r\n")}


def test_top_level_statements_become_a_function(tmp_path):
    before = "n: i32 = 1;\n«t: i32 = n;\nu: i32 = t + 1;»\nprintln(u);"
    function = "fn extracted() -> i32 {\n    t: i32 = n;\n    u: i32 = t + 1;\n    return u;\n}"
    check(tmp_path, "Extract", before, f"n: i32 = 1;\nu: i32 = extracted();\n\n{function}\n\nprintln(u);")
    check(tmp_path, "Extract", "«t: i32 = 1;\nshow();»\nfn show() { println(t); }", None)
    check(tmp_path, "Extract", "fn main() { println(1); }\n«main();»", None)


def test_code_from_a_generic_function_stays_generic(tmp_path):
    before = "fn show(a: array) { «println(a.len());» }\nshow([1]);"
    after = "fn show(a: array) { extracted(a); }\n\nfn extracted(a: array) {\n    println(a.len());\n}\n\nshow([1]);"
    check(tmp_path, "Extract", before, after)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a: $0array = [1, 2.5];", "a: array[=f64=] = [1, 2.5];"),
        ("$0a: array[=array=] = [[1]];", "a: array[=array[=i32=]=] = [[1]];"),
        ("{ a: array = [1]; _r: $0array& = a; }", "{ a: array = [1]; _r: array[=i32=]& = a; }"),
        ("const r: $0array = [1];", "const r: array[=i32=] = [1];"),
        (
            "use xero::math\na: $0array = [math::linalg::vec2 {}];",
            "use xero::math\na: array[=math::linalg::vec2=] = [math::linalg::vec2 {}];",
        ),
        ("a: $0array[=i32=] = [1];", None),
        ("a: array = [$01];", None),
        ("f: $0function = fn () {};", "f: fn() = fn () {};"),
        ("fn f(a: array) { _b: $0array = a; }", None),
    ],
)
def test_write_out_a_bare_type(tmp_path, before, after):
    check(tmp_path, "Write out", before, after)


def test_a_very_long_function_is_refactored_only_on_request(tmp_path):
    fixture = Fixture(f"fn f(n: i32) {{ $0t: i32 = n{' + n' * 10_000}; println(t); }}", tmp_path)
    place = fixture.module, fixture.offset, fixture.offset
    assert outcomes(*place, is_automatic=True) == []
    assert [action.title for action, _ in outcomes(*place)] == ["Inline `t`"]


NEWER = """\
macro squared(x) => x * x;
macro leave() { return; }
fn pair(a: i32, b: i32 = loud(0)) -> i32 { return a + b; }
trait shifting { fn shift(); }
extern fn rand() -> i32;
"""


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('{ println(f"{«n + 1»:>4}"); }', '{ value: i32 = n + 1; println(f"{value:>4}"); }'),
        ("{ println(«option::some(n)»); }", "{ value: option[=i32=] = option::some(n); println(value); }"),
        ("{ pair(b = «loud(1)», a = loud(2)); }", "{ value: i32 = loud(1); pair(b = value, a = loud(2)); }"),
        ("{ pair(«loud(1)»); }", "{ value: i32 = loud(1); pair(value); }"),
        ("{ println(if (n > 0) «n * 2» else 0); }", "{ value: i32 = n * 2; println(if (n > 0) value else 0); }"),
        ("{ println(«squared!(n) + 1»); }", "{ value: i32 = squared!(n) + 1; println(value); }"),
        ("{ if («n is 1 | 2») {} }", "{ value: bool = n is 1 | 2; if (value) {} }"),
        ("pair(b = loud(1), a = «loud(2)»);", None),
        ("println(if (n != 0) «9 / n» else 0);", None),
        ("println(if (n == 0) 0 else «9 / n»);", None),
        ("println(squared!(«next()»));", None),
        ("if («option::some(1) is option::some(n)») println(n);", None),
        ("if (option::some(1) is option::some(n) && «n > 0») {}", None),
        ("println(rand(), «rand()»);", None),
        ("println(xero::io::read_all(), «xero::io::read_all()»);", None),
        ("m: map[=i32, i32=]; println(a[9], «m[1]»);", None),
        ("v: shifting = ps[0]; println(loud(1), «string(v)»);", None),
    ],
)
def test_extract_variable_from_newer_constructs(before, after, tmp_path):
    check(tmp_path, "Extract into a variable", f"{NEWER}{CONTEXT}{before} }}", after and f"{NEWER}{CONTEXT}{after} }}")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("{ $0x := if (n > 0) 1 else 2; println(x + 1); }", "{ println((if (n > 0) 1 else 2) + 1); }"),
        ("{ $0x := n | 1; println(x << 2, x is 3); }", "{ println((n | 1) << 2, n | 1 is 3); }"),
        ("{ $0x := n is 1; println(!x); }", "{ println(!(n is 1)); }"),
        ('{ $0x := n + 1; println(f"{x}"); }', '{ println(f"{n + 1}"); }'),
        ("{ $0x := squared!(n); println(1 / x); }", "{ println(1 / squared!(n)); }"),
        ('$0x := "text"; println(f"{x}");', None),
        ("$0x := next(); println(squared!(x));", None),
        ("$0x := loud(1); println(if (n > 0) x else 0);", None),
        ("$0x := loud(1); pair(b = loud(2), a = x);", None),
        ("$0x := option::some(1) is option::some(n); if (x) println(n);", None),
        ("$0x := n; if (option::some(1) is option::some(n)) println(x, n);", None),
        ("small: i8 = 100; $0x := 100; println(small + x);", None),
        ("word: u32 = 0; $0x := 1; println(word - x);", None),
        ("word: u32 = 0; $0x := 1; println(type([word, x]));", None),
        ("m: map[=i32, i32=]; $0x := m.len(); m[1] = 1; println(x);", None),
    ],
)
def test_inline_into_newer_constructs(before, after, tmp_path):
    check(tmp_path, "Inline", f"{NEWER}{CONTEXT}{before} }}", after and f"{NEWER}{CONTEXT}{after} }}")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "fn f() { «n := 1;» println(n); }",
            "fn f() { n := extracted(); println(n); }\n\nfn extracted() -> i32 {\n    n := 1;\n    return n;\n}",
        ),
        (
            "fn f[=T: any=](v: T&) { «w: array[=T=];» }",
            "fn f[=T: any=](v: T&) { extracted[=T=](); }\n\nfn extracted[=T: any=]() {\n    w: array[=T=];\n}",
        ),
        (
            "macro m(a) { a += 1; } fn f(n: i32) { «m!(n);» }",
            "macro m(a) { a += 1; } fn f(n: i32) { extracted(&n); }\n\nfn extracted(n: i32&) {\n    m!(n);\n}",
        ),
        ("macro leave() { return; } fn f() { «leave!();» println(1); }", None),
        ("macro m(a) { «println(a);» }", None),
        ("fn f(o: option[=i32=], n: i32) { if («o is option::some(n)») println(n); }", None),
    ],
)
def test_extract_function_from_newer_constructs(before, after, tmp_path):
    check(tmp_path, "Extract into a function", before, after)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("$0n := 1.5;", "n: f64 = 1.5;"),
        ("const $0n = [1];", "const n: array[=i32=] = [1];"),
        ("$0f := fn (n: i32) -> i32 { return n; };", "f: fn(i32) -> i32 = fn (n: i32) -> i32 { return n; };"),
        ("$0o: array = [option::some(1)];", "o: array[=option[=i32=]=] = [option::some(1)];"),
        ("fn f[=T=](v: T) { $0w := [v]; }", "fn f[=T=](v: T) { w: array[=T=] = [v]; }"),
        ("fn f[=T=](v: T) { $0w := v.size(); }", None),
        ("type list = array[=i32=]; $0a: list = [1];", None),
    ],
)
def test_write_out_an_inferred_type(before, after, tmp_path):
    check(tmp_path, "Write out", before, after)


@pytest.mark.parametrize(("call", "is_offered"), [("middle::relay(noisy {});", False), ("println(noisy {});", True)])
def test_a_trait_value_may_hold_a_type_of_a_module_that_imports_this_one(tmp_path, call, is_offered):
    text = (
        "#- shows.xe\nfn show(value: any) { $0copy := value; println(copy); }\n"
        "#- middle.xe\nfn relay(value: any) { shows::show(value); }\n"
        f'#- main.xe\nstruct noisy {{ fn @copy() -> noisy {{ println("copy"); return noisy {{}}; }} }}\n{call}\n'
    )
    assert bool(offered(text, tmp_path, "Inline")) is is_offered


@pytest.mark.parametrize(
    ("shared", "project", "module"),
    [
        ("#- kit/xero.package.toml\n#- kit/shows.xe", 'packages = ["../kit"]', "kit::shows"),
        ("#- common/shows.xe", 'modules = ["main.xe", "../common/shows.xe"]', "shows"),
    ],
    ids=["package", "listed"],
)
@pytest.mark.parametrize(("method", "is_offered"), [("@copy", False), ("twin", True)])
def test_a_trait_value_may_hold_a_type_of_another_project(tmp_path, shared, project, module, method, is_offered):
    fixture = Fixture(
        f"{shared}\nfn show(value: any) {{ $0copy := value; println(copy); }}\n"
        f"#- app/xero.project.toml\n{project}\n"
        f'#- app/main.xe\nstruct noisy {{ fn {method}() -> noisy {{ println("copy"); return noisy {{}}; }} }}\n'
        f"{module}::show(noisy {{}});\n",
        tmp_path,
    )
    fixture.workspace.search.set_folders([fixture.folder])
    titles = [action.title for action in actions_at(fixture.module, fixture.offset, fixture.offset)]
    assert any(title.startswith("Inline") for title in titles) is is_offered
