"""Statements in the console, and what is shown of a fault."""

import pytest

from tests.support.dap_client import Failed


def test_the_console_takes_every_statement(debugger):
    source = """
        macro grow(x) { x += 1; }
        calls := 0;
        fn main() {
            n := 0;
            rows := [[1], [2]];
            count := fn () { calls += 1; };
            save := fn () => xero::io::write_file("saved.txt", "a");
            println(n, rows, calls);  # <end>
        }
    """
    debugger.launch(source).break_at("end")
    debugger.start()
    statements = [
        "grow!(n)",
        "{ n += 1; }",
        "loop { n += 1; break; }",
        "match (n) { 3 => grow!(n); _ => {} }",
        "count()",
    ]
    assert [debugger.evaluate(text, "repl") for text in statements] == [""] * len(statements)
    assert debugger.evaluate("half := n / 2; half + 1", "repl") == "3"
    assert debugger.evaluate("save()", "repl") == "true"
    with pytest.raises(Failed, match="the condition is false"):
        debugger.evaluate("assert(n == 0)", "repl")
    with pytest.raises(Failed, match="might move"):
        debugger.set(debugger.children(debugger.scope())["rows"], "[1]", "{ rows.clear(); [3] }")
    assert (debugger.move("continue"), debugger.output()) == ("exit 0", "4 [[1], [2]] 1\n")


def test_constants_that_their_print_changes(debugger):
    source = """
        struct s { m: map[=i64, i32=]; fn @print() { self.m[self.m.len()] = 1; print(self.m); } }
        const used = s { m = [0: 0] };
        const unused = s { m = [0: 7] };
        fn main() {
            println(used);
            println(used);  # <second>
        }
    """
    debugger.launch(source).break_at("second")
    debugger.start()
    shown = [debugger.evaluate(f"string({name})", "watch") for name in ("used", "unused") * 2]
    assert shown == ['"{0: 0, 1: 1, 2: 1}"', '"{0: 7, 1: 1}"'] * 2
    assert (debugger.move("continue"), debugger.output()) == ("exit 0", "{0: 0, 1: 1}\n{0: 0, 1: 1, 2: 1}\n")


def test_a_stale_view_and_its_fault(debugger):
    source = """
        fn main() {
            items := [1, 2];
            view: arrayview[=i32=] = items[0..2];
            items.pop_back();
            println(view);  # <use>
        }
    """
    assert debugger.launch(source).start() == "exception use"
    assert debugger.locals()["view"] == "<stale view>"
    assert debugger.output("stderr").endswith("\n  in `main`\n")


def test_the_way_back_from_an_overflow_of_small_frames(debugger):
    source = """
        fn deep(n: i64) -> i64 {
            next := n + 1;  # <first>
            return deep(next) + 1;  # <call>
        }
        deep(0);
    """
    assert debugger.launch(source).start() == "exception call"
    deepest = debugger.locals()
    assert (debugger.move("stepBack"), debugger.locals()) == ("step call", deepest)
