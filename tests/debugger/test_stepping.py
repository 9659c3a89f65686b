"""Going forwards and backwards. Starting is most of the cost, so each test is a whole session."""

from pathlib import Path

import pytest

from tests.support.dap_client import Failed

CALLS = """
    macro twice(x) { print(x); print(x); }
    fn square(n: i32) -> i32 {
        product := n * n;  # <product>
        return product;  # <give>
    }
    base := 2;  # <base>
    fn main() {
        total := square(base) + square(3);  # <total>
        for (i in 0..2) {  # <loop>
            {
                total += i;  # <add>
            }
        }
        twice!([total].map(fn (n: i32) => n + 1));  # <macro>
        println();  # <last>
    }
"""


def moves(debugger, command, count):
    return [debugger.move(command).removeprefix("step ") for _ in range(count)]


def test_steps_forwards_and_backwards(debugger):
    assert debugger.launch(CALLS, stopOnEntry=True).start() == "entry base"
    assert debugger.globals() == {}
    order = ["total", "loop", "add", "loop", "add", "loop", "macro", "last"]
    assert moves(debugger, "next", 8) == order
    assert debugger.output() == "[15][15]"
    assert moves(debugger, "stepBack", 9) == [*reversed(order[:-1]), "base", "base"]
    assert moves(debugger, "stepIn", 6) == ["total", "product", "give", "product", "give", "loop"]
    assert moves(debugger, "stepBack", 1) + moves(debugger, "stepIn", 2) == ["total", "product", "give"]
    assert [(frame["name"], frame["line"]) for frame in debugger.frames()] == [("square", 4), ("main", 8)]
    assert (debugger.locals(), debugger.locals(1), debugger.globals()) == (
        {"n": "2", "product": "4"},
        {},
        {"base": "2"},
    )
    assert moves(debugger, "stepBack", 2) == ["product", "total"]
    assert moves(debugger, "stepIn", 1) + moves(debugger, "stepOut", 1) == ["product", "loop"]
    assert moves(debugger, "stepIn", 6) == order[2:]
    assert debugger.move("next") == "exit 0"
    assert debugger.output() == "[15][15]\n"


def test_breakpoints_move_count_and_log(debugger):
    debugger.launch(CALLS)
    placed = debugger.break_at(2, 10, 99)
    assert [(one["verified"], one.get("line")) for one in placed] == [(True, 3), (True, 11), (False, None)]
    assert debugger.start() == "breakpoint product"
    assert [debugger.move("stepOut"), debugger.move("continue")] == ["breakpoint product", "breakpoint add"]
    assert [debugger.move("reverseContinue") for _ in range(3)] == [*["breakpoint product"] * 2, "entry base"]
    debugger.break_at("product", hitCondition="2")
    assert (debugger.move("continue"), debugger.locals()) == ("breakpoint product", {"n": "3"})
    assert debugger.move("reverseContinue") == "entry base"
    assert (debugger.move("continue"), debugger.locals()) == ("breakpoint product", {"n": "3"})
    (logger,) = debugger.break_at("add", logMessage='{{i}} is {i}, {[total]} {"}" + "好"} {1 / i}')
    assert logger["verified"], logger
    debugger.ask("setFunctionBreakpoints", breakpoints=[{"name": "main::square", "condition": "n == 2"}])
    assert debugger.move("reverseContinue") == "function breakpoint product"
    debugger.move("stepOut")
    assert moves(debugger, "next", 4) + moves(debugger, "stepBack", 4) == ["add", "loop"] * 4
    assert debugger.move("continue") == "exit 0"
    first, second = debugger.output("console").splitlines()
    assert first.startswith("{i} is 0, [13] }好 <runtime error[division-by-zero]")
    assert second == "{i} is 1, [13] }好 1"


def test_conditions(debugger):
    source = """
        calls := 0;
        fn counted(n: i32) -> bool { calls += 1; println("no output"); return n == 7; }
        fn spin() -> bool { loop {} }
        a := [1, 2, 3];
        for (i in 0..300000) {
            calls += 0;  # <body>
        }
    """
    debugger.launch(source)
    assert "undefined-name" in debugger.break_at("body", condition="j == 1")[0]["message"]
    assert not debugger.break_at("body", hitCondition="often")[0]["verified"]
    debugger.break_at("body", condition="a[i] == 9")
    assert (debugger.start(), debugger.locals()) == ("breakpoint body", {"i": "3"})
    assert "index 3 is out of range" in debugger.output("console")
    debugger.break_at("body", condition="counted(i)")
    assert (debugger.move("continue"), debugger.evaluate("(i, calls)")) == ("breakpoint body", "(7, 0)")
    debugger.break_at("body", condition="i % 1000 == 0", hitCondition="100")
    assert (debugger.move("continue"), debugger.locals()) == ("breakpoint body", {"i": "100000"})
    assert (debugger.move("continue"), debugger.locals()) == ("breakpoint body", {"i": "101000"})
    debugger.break_at("body", condition="i < 50000")
    assert (debugger.move("reverseContinue"), debugger.locals()) == ("breakpoint body", {"i": "49999"})
    debugger.break_at()
    assert (debugger.move("continue"), debugger.output()) == ("exit 0", "")


def test_a_fault_and_the_way_back_to_its_cause(debugger):
    source = """
        struct row { cells: array[=i32=]; }
        fn spoil(r: row&) {
            r.cells[1] = 9;  # <spoil>
        }
        fn main() {
            rows := [row { cells = [0, 1] }];  # <make>
            rows[0].cells[1] = 1;
            spoil(&rows[0]);
            for (i in 0..1000) rows[0].cells.push_back(0);
            for (i in 0..1000) rows.push_back(rows[0]);
            index := rows[0].cells[1] * 1000;  # <index>
            println("before");
            println(1,  # <start>
                rows[index]);  # <fault>
        }
    """
    assert debugger.launch(source).start() == "exception fault"
    assert debugger.ask("exceptionInfo", threadId=1)["exceptionId"] == "index-out-of-range"
    assert (debugger.output(), debugger.evaluate("index + 1")) == ("before\n", "9001")
    assert [debugger.move("stepBack"), debugger.move("next")] == ["step start", "exception fault"]
    assert debugger.move("xero/lastChange", name="index") == "data breakpoint index"
    assert debugger.watch("rows[0].cells[1]")[0]["verified"]
    assert (debugger.move("reverseContinue"), debugger.evaluate("r.cells[1]")) == ("data breakpoint spoil", "1")
    assert debugger.move("reverseContinue") == "entry make"
    assert (debugger.move("continue"), debugger.evaluate("rows[0].cells[1]")) == ("data breakpoint 9", "9")
    assert [debugger.move("continue"), debugger.move("continue")] == ["exception fault", "exit 101"]
    assert debugger.output("stderr").count("runtime error[index-out-of-range]") == 1


def test_a_change_of_something_borrowed_names_the_borrow(debugger):
    assert debugger.launch("a := [[1]];\nfor (_ in a[0])\n    a.clear();  # <fault>\n").start() == "exception fault"
    assert debugger.ask("exceptionInfo", threadId=1)["description"].endswith("main.xe:2:11")


def test_a_change_through_a_call_belongs_to_its_statement(debugger):
    source = """
        fn next(n: i32) -> i32 {
            return n + 1;
        }
        ages := ["ann": 1];
        n := 0;
        for (i in 0..100000) {  # <loop>
            n = next(n);  # <assign>
        }
        ages["bo"] = 2;
        ages["ann"] += 1;  # <birthday>
        ages.remove("bo");  # <remove>
        println(n);  # <end>
    """
    debugger.launch(source).break_at("end")
    debugger.start()
    debugger.watch("n", 'ages["ann"]')
    assert debugger.move("reverseContinue") == "data breakpoint birthday"
    assert (debugger.move("reverseContinue"), debugger.evaluate("n")) == ("data breakpoint assign", "99999")
    assert (debugger.move("continue"), debugger.evaluate("n")) == ("data breakpoint loop", "100000")
    assert [debugger.move("continue"), debugger.move("continue")] == ["data breakpoint remove", "breakpoint end"]


def test_a_replay_repeats_no_effect(debugger):
    source = """
        use xero::{fs, io, os, time};
        extern fn rand() -> i32;
        extern fn puts(text: string) -> i32;
        extern fn sscanf(text: string, format: string, ...) -> i32;
        extern fn getchar() -> i32;
        n := 0;
        seen := (io::read_line(), getchar(), time::now(), rand(), fs::read("in.txt"), fs::list("."), os::env("变量"));
        sscanf("42", "%d", &n);
        print("a ");
        puts("from C");
        _ := fs::append("log.txt", "once");
        _ := fs::write("in.txt", "new");
        rest := (io::read_all(), os::args(), fs::read("none"));
        io::eprintln("end");  # <end>
    """
    Path("in.txt").write_text("旧", encoding="utf-8")
    debugger.launch(source, stdin="一\nxy\n", args=["二 三"], env={"变量": "值"}).break_at("end")
    debugger.start()
    first = debugger.globals()
    assert first["seen"].startswith('(option::some("一"), 120, ') and 'option::some("值")' in debugger.evaluate("seen")
    assert (first["n"], first["rest"][:22]) == ("42", '("y\\n", ["二 三"], resul')
    seen = debugger.evaluate("seen")
    assert debugger.move("reverseContinue") == "entry 6"
    assert (debugger.move("continue"), debugger.globals(), debugger.evaluate("seen")) == ("breakpoint end", first, seen)
    assert debugger.move("continue") == "exit 0"
    assert (debugger.output(), debugger.output("stderr")) == ("a from C\n", "end\n")
    assert Path("log.txt").read_text() == "once"


def test_history_starts_anew_behind_a_pointer_and_a_crash_is_a_stop(debugger):
    source = """
        extern fn calloc(count: i64, size: i64) -> ptr[=i32=];
        p := calloc(4, 4);
        p[1] += 5;
        a := 1;  # <after>
        b := 2;  # <stop>
        nowhere: ptr[=i32=];
        r: i32& = &nowhere[1];
        println(r);  # <crash>
    """
    debugger.launch(source).break_at("stop")
    debugger.start()
    assert "history starts anew" in debugger.output("console")
    assert [debugger.move("stepBack"), debugger.move("reverseContinue")] == ["step after", "entry after"]
    with pytest.raises(Failed, match="cannot be undone"):
        debugger.evaluate("{ p[1] = 0; 1 }")
    assert debugger.evaluate("p[1]") == "5"
    debugger.break_at()
    assert (debugger.move("continue"), debugger.globals()["r"]) == ("exception crash", "<unreadable>")
    assert debugger.move("continue") == "exit 139"


def test_pausing_typing_and_restarting(debugger):
    debugger.launch('print("name? ");\nprintln(xero::io::read_line());  # <read>\nloop {}  # <spin>')
    debugger.ask("configurationDone")
    assert debugger.wait_for("xero/input")["isWaiting"] and debugger.output() == "name? "
    assert [debugger.move("pause"), debugger.move("stepBack")] == ["pause read", "step read"]
    debugger.ask("continue", threadId=1)
    debugger.ask("evaluate", expression="安", context="repl")
    while "安" not in debugger.output():
        debugger.wait_for("output")
    assert debugger.move("pause") == "pause spin"
    debugger.break_at("read")
    assert debugger.move("restart") == "breakpoint read"
    debugger.ask("terminate")
    debugger.wait_for("terminated")


def test_a_long_run_goes_back_by_checkpoints(debugger):
    source = """
        fn work(cells: array[=i64=]&, rounds: i32) {
            for (i in 0..rounds) cells[i % 100000] += i;
        }
        cells := xero::seq::filled(100000, i64(0));
        work(&cells, 10000000);  # <first>
        work(&cells, 10000000);  # <second>
        println(cells[7]);  # <end>
    """
    debugger.launch(source).break_at("end")
    debugger.start()
    last = debugger.evaluate("cells[7]")
    assert (debugger.move("stepBack"), int(debugger.evaluate("cells[7]")) * 2) == ("step second", int(last))
    assert (debugger.move("stepBack"), debugger.evaluate("cells[7]")) == ("step first", "0")
    assert (debugger.move("continue"), debugger.evaluate("cells[7]")) == ("breakpoint end", last)


def test_one_test_is_debugged_with_its_variables(debugger):
    source = """
        unused := [1][1];
        limit := 3;  # <limit>
        test "other" {}
        test "太小" {
            assert(limit > 5);  # <check>
        }
    """
    assert debugger.launch(source, test="太小", stopOnEntry=True).start() == "entry limit"
    assert (debugger.move("next"), debugger.globals()) == ("step check", {"limit": "3"})
    assert debugger.frames()[0]["name"] == "test 太小"
    assert [debugger.move("stepBack"), debugger.move("continue")] == ["step limit", "exception check"]


def test_endless_recursion_stops(debugger):
    source = """
        fn deep(n: i32, pad: array[=i64, 500=]) -> i32 { return deep(n + 1, pad) + 1; }
        pad: array[=i64, 500=];
        deep(0, pad);
    """
    debugger.launch(source)
    assert debugger.start() == "exception 1"
    assert debugger.ask("exceptionInfo", threadId=1)["exceptionId"] == "stack-overflow"
    assert int(debugger.evaluate("n + 0")) > 10_000
    assert [debugger.move("stepBack"), debugger.move("continue"), debugger.move("continue")] == [
        "step 1",
        "exception 1",
        "exit 101",
    ]


def test_a_step_back_from_the_last_clean_up_leads_into_main(debugger):
    source = """
        struct Guard {
            n: i32;
            fn @release() {
                println("released");  # <release>
            }
        }
        guard := Guard { n = 1 };  # <guard>
        fn main() {
            println(1);  # <first>
            println(2);  # <last>
        }
    """
    debugger.launch(source).break_at("release")
    assert debugger.start() == "breakpoint release"
    assert moves(debugger, "stepBack", 3) == ["last", "first", "guard"]
