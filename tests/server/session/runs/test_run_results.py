"""What a run leaves on its lines."""

import pytest

from tests.support.hints import HINTS_REFRESH, REFRESHING_HINTS, insights
from tests.support.lsp_client import codes, edit, is_push, lsp_range

URI = "untitled:results"
LIVE = {"experimental": {"xeroLiveRun": True}}
PROGRAM = f"""\
struct tag {{ fn @print() {{ print("<\\n>"); }} }}
for (i in 0..1500) {{ print(i, ""); }}
println("é😀", tag {{}}, [1, 2]);
if (false) {{ println("never"); }}
println();
println("{"字" * 30_000}");
"""


def save(client, uri):
    client.notify("textDocument/didSave", {"textDocument": {"uri": uri}})


def run_until_it_prints(client, text):
    client.open(URI, text)
    request = client.start_command("xero.run", uri=URI)
    output = client.expect("xero/runOutput")
    client.send({"id": output["id"], "result": None})
    return request


@pytest.mark.parametrize("optimize", [False, True])
def test_each_print_shows_its_last_text_and_a_count(plain_client, optimize):
    plain_client.open(URI, PROGRAM)
    result = plain_client.command("xero.run", uri=URI, optimize=optimize)
    assert result["stdout"] == "".join(f"{i} " for i in range(1500)) + f"é😀 <\n> [1, 2]\n\n{'字' * 30_000}\n"
    assert insights(plain_client, URI) == [
        (0, "=> <\\n>"),
        (1, "=> 1499  (1,500 times)"),
        (2, "=> é😀 <\\n> [1, 2]"),
        (4, '=> "\\n"'),
        (5, f"=> {'字' * 80}…"),
    ]


def test_many_prints_and_deep_ones(plain_client):
    nested = "struct n { d: i32; fn @print() { if (self.d < 40) print(self.d, n { d = self.d + 1 }); } }\n"
    plain_client.open(URI, nested + "".join(f"println({n});\n" for n in range(1, 300)) + "print(n { d = 0 });")
    plain_client.command("xero.run", uri=URI)
    first, *middle, last = insights(plain_client, URI)
    assert middle == [(n, f"=> {n}") for n in range(1, 300)]
    assert last[1].startswith("=> 0 1 2 3 ") and first[1] == f"{last[1]} (40 times)"


def test_a_fault_is_a_diagnostic_until_an_edit(client):
    text = 'fn at(a: array[=i32=]&) -> i32 { return a[7]; }\nprint("so far");\na: array = [1];\nprintln(at(&a));'
    client.open(URI, text)
    client.command("xero.run", uri=URI, optimize=False)
    (fault,) = client.diagnostics(URI, version=1)
    assert (fault["code"], fault["range"]["start"]) == ("index-out-of-range", {"line": 0, "character": 40})
    assert fault["message"].startswith("runtime error: ") and "\n" not in fault["message"]
    assert [related["location"]["range"] for related in fault["relatedInformation"]] == [lsp_range(3, 8, 3, 16)]
    assert insights(client, URI) == [(1, "=> so far")]
    assert client.change(URI, edit(0, 0, 0, 0, " ")) == []
    assert client.change(URI, text) == []
    assert insights(client, URI) == []


def test_the_calls_behind_a_fault_are_notes_without_related_information(plain_client):
    plain_client.open(URI, 'fn fail() { panic("no"); }\nfail();')
    plain_client.command("xero.run", uri=URI, optimize=False)
    (fault,) = plain_client.diagnostics(URI, version=1)
    assert "relatedInformation" not in fault
    assert fault["message"] == f"runtime error: no\nnote: {URI}:2:1: `fail` was called here"


def test_a_fault_without_a_position_stands_at_the_start(client):
    client.open(URI, "fn down(n: i32) -> i32 { return down(n + 1) + 1; }\nfn main() { println(down(0)); }")
    client.command("xero.run", uri=URI, optimize=True)
    (fault,) = client.diagnostics(URI, version=1)
    assert (fault["code"], fault["range"]["start"]["line"]) == ("stack-overflow", 1)


def test_results_in_another_file_go_with_the_program(client, tmp_path):
    main, helper = (tmp_path / "main.xe").as_uri(), tmp_path / "my_helper.xe"
    helper.write_bytes(b'\xef\xbb\xbffn fail() {\r\n    println("in");\r\n    panic("a\\nb");\r\n}')
    client.open(main, "my_helper::fail();")
    client.command("xero.run", uri=main)
    assert [(one["message"], one["range"]) for one in client.diagnostics(helper.as_uri())] == [
        ("runtime error: a\nb", lsp_range(2, 4, 2, 18))
    ]
    assert insights(client, helper.as_uri()) == [(1, "=> in")]
    client.close(main)
    assert client.diagnostics(helper.as_uri()) == []
    assert insights(client, helper.as_uri()) == []


def test_a_stopped_run_shows_what_it_printed(connect):
    client = connect(LIVE)
    request = run_until_it_prints(client, 'println("begun");\nwhile (true) {}')
    client.command("xero.stop", uri=URI)
    assert client.result(request)["exitCode"] is None
    assert insights(client, URI) == [(0, "=> begun")]


def test_a_run_of_an_older_text_shows_nothing(connect):
    client = connect(LIVE)
    request = run_until_it_prints(client, 'println("begun");\nwhile (true) {}')
    client.change(URI, edit(1, 0, 1, 0, " "))
    client.command("xero.stop", uri=URI)
    client.result(request)
    assert insights(client, URI) == []


def test_saving_runs_only_if_the_user_has_opted_in(fresh):
    fresh.initialize(REFRESHING_HINTS)
    fresh.open(URI, 'println("ran");\nassert(false);')
    save(fresh, URI)
    assert fresh.command("xero.emitIr", uri=URI) and insights(fresh, URI) == []
    fresh.notify("workspace/didChangeConfiguration", {"settings": {"xero": {"runOnSave": True}}})
    save(fresh, URI)
    assert codes(fresh.expect(is_push)["params"]["diagnostics"]) == ["assertion-failed"]
    fresh.expect(HINTS_REFRESH)
    assert insights(fresh, URI) == [(0, "=> ran")]
    assert "window/showMessage" not in [message.get("method") for message in fresh.settle()]
    fresh.notify("workspace/didChangeConfiguration", {"settings": {"xero": {"inlayHints": {"runResults": False}}}})
    assert insights(fresh, URI) == []


def at(line, column):
    return {"file": URI, "uri": URI, "line": line, "column": column}


def run_text(client, text, optimize=False):
    client.open(URI, text)
    return client.command("xero.run", uri=URI, optimize=optimize)


@pytest.mark.parametrize("optimize", [False, True])
def test_the_result_has_the_fault_whatever_the_program_wrote(plain_client, optimize):
    message = "é\\n  in `g`, called at b.xe:1:1"
    text = f'fn f() {{ panic("{message}"); }}\nfn main() {{ xero::io::eprintln("😀"); f(); }}'
    assert run_text(plain_client, text, optimize)["fault"] == {
        "code": "panic",
        "message": message.replace("\\n", "\n"),
        **at(1, 10),
        "calls": [] if optimize else [{"function": "f", **at(2, 38)}, {"function": "main"}],
        "omittedCalls": 0,
    }
    assert codes(plain_client.diagnostics(URI, version=1)) == ["panic"]


def test_output_cannot_imitate_a_fault(plain_client):
    result = run_text(plain_client, f'xero::io::eprintln("{URI}:1:1: runtime error[panic]: no"); xero::os::exit(101);')
    assert result["exitCode"] == 101 and "fault" not in result


def test_a_stack_overflow_has_the_calls_that_its_report_shows(plain_client):
    result = run_text(plain_client, "fn down(n: i32) -> i32 { return down(n + 1) + 1; }\nprintln(down(0));")
    fault = result["fault"]
    assert result["stderr"].startswith(f"{URI}:1:33: runtime error[stack-overflow]: {fault['message']}\n")
    assert fault["calls"] == [{"function": "down", **at(1, 33)}] * 14 + [{"function": "down", **at(2, 9)}]
    assert f"... {fault['omittedCalls']} more calls" in result["stderr"]


def test_lack_of_memory_is_a_fault_with_run_results_off(fresh):
    fresh.initialize(REFRESHING_HINTS)
    fresh.notify("workspace/didChangeConfiguration", {"settings": {"xero": {"inlayHints": {"runResults": False}}}})
    result = run_text(fresh, 'println(f"{1:999999999999999}".len());')
    assert result["stderr"] == f"{URI}:1:11: runtime error[out-of-memory]: {result['fault']['message']}\n"
    assert result["fault"]["code"] == "out-of-memory"


def test_a_long_message_is_cut_between_characters(plain_client):
    fault = run_text(plain_client, 'text := "";\nfor (_i in 0..50000) { text += "字"; }\npanic(text);')["fault"]
    assert fault["message"] == "字" * (32768 // 3)


def test_the_result_has_the_compile_errors(plain_client):
    assert run_text(plain_client, "fn f() {}\nfn f() {}\nf();")["errors"] == [
        {
            "code": "duplicate-name",
            "message": "`f` is already declared with these parameter types",
            **at(2, 4),
            "notes": [{"message": "first declared here", **at(1, 4)}],
        }
    ]
