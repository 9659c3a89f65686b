"""Breakpoints across going back and restarting."""

from pathlib import Path

LOOP = """
    fn main() {
        double := fn (n: i32) -> i32 { twice := 2 * n; return twice; };
        loud := fn (n: i32) -> i32 { print("loud"); return n; };
        for (i in 0..6) {  # <loop>
            print(i);  # <print>
        }
        println(double(loud(1)));  # <end>
    }
"""


def test_a_condition_that_calls_a_function_value_leaves_no_trace(debugger):
    debugger.launch(LOOP).break_at("print", condition="double(loud(i)) == 6")
    assert (debugger.start(), debugger.output()) == ("breakpoint print", "012")
    assert [debugger.move("stepBack") for _ in range(2)] == ["step loop", "step print"]
    assert debugger.locals()["i"] == "2"
    debugger.break_at()
    assert (debugger.move("continue"), debugger.output()) == ("exit 0", "012345loud2\n")


def test_hits_count_before_the_time_at_which_a_breakpoint_was_set(debugger):
    debugger.launch(LOOP).break_at("end")
    debugger.start()
    debugger.break_at("print", hitCondition="3")
    debugger.move("reverseContinue")
    assert (debugger.move("continue"), debugger.locals()["i"]) == ("breakpoint print", "2")


def test_a_hole_is_any_expression_and_ids_outlast_a_restart(debugger):
    debugger.launch(LOOP).break_at("loop")
    wishes = [
        {
            "line": debugger.lines["print"],
            "condition": "i == 1",
            "logMessage": "{[i: 2]} {(fn (n: i32) => n)(i)} {i:03}",
        },
        {"line": debugger.lines["end"]},
    ]
    _, last = debugger.ask("setBreakpoints", source={"path": debugger.path}, breakpoints=wishes)["breakpoints"]
    for command in ("configurationDone", "restart"):
        debugger.ask(command)
        assert debugger.wait_for("stopped")["hitBreakpointIds"] == [last["id"]]
    assert debugger.output("console") == "{1: 2} 1 001\n" * 2


def test_a_restart_tells_the_client_what_is_no_longer_as_it_was_told(debugger):
    debugger.launch("total := 1;\nprintln(total);  # <print>\n").break_at("print")
    debugger.start()
    [on_data] = debugger.watch("total")
    Path(debugger.path).write_text("total := 1;\ntotal += 1;\nxero::io::read_line();\nprintln(total);\n")
    [on_line] = debugger.break_at(4)
    assert (on_data["verified"], on_line["verified"]) == (True, False)
    debugger.events.clear()
    debugger.ask("restart")
    debugger.wait_for("xero/input")
    changed = [event["body"]["breakpoint"] for event in debugger.events if event["event"] == "breakpoint"]
    assert {one["id"]: one["verified"] for one in changed} == {on_data["id"]: False, on_line["id"]: True}
    assert "continued" in [event["event"] for event in debugger.events]
