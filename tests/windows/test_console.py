from tests.support.commands import write_files
from tests.windows.console import CONTROL_C, at_console
from tests.windows.processes import XERO_EXE

CONTROL_C_EXIT = 0xC000013A


def test_chinese_is_typed_and_shown_and_the_code_page_stays(command_for):
    source = """
        use xero::io;
        print("名字?");
        name := io::read_line();
        println(name, io::read_all() == "甲\\n乙\\n");
        io::eprintln("错误");
        assert(false, "失败");
    """
    seen = at_console(command_for(source), ("名字?", "小明\r甲\r乙\r\x1a\r"))
    assert seen["status"] == 101
    assert seen["lines"][0] == "名字?小明"
    assert seen["lines"][4:6] == ["option::some(小明) true", "错误"]
    assert seen["lines"][6].startswith("主.xe:7:") and seen["lines"][6].endswith("失败")
    assert seen["keeps_code_pages"]


def test_a_character_is_never_shown_in_halves(command_for):
    source = """
        text := "";
        for (_ in 0..30000) { text += "汉"; }
        println(text);
    """
    seen = at_console(command_for(source))
    assert (seen["status"], set("".join(seen["lines"]))) == (0, {"汉"})


def test_control_c_keeps_an_unfinished_line(command_for):
    seen = at_console(command_for('print("started\\n没完"); while (true) {}'), ("started", CONTROL_C))
    assert (seen["status"], seen["lines"][:2]) == (CONTROL_C_EXIT, ["started", "没完"])


def test_control_c_is_no_end_of_the_input(command_for):
    seen = at_console(command_for('print("ask:"); println(xero::io::read_line());'), ("ask:", CONTROL_C))
    assert seen["status"] == CONTROL_C_EXIT
    assert "none" not in "".join(seen["lines"])


def test_a_crash_is_told(command_for):
    seen = at_console(command_for('extern fn strlen(text: i64) -> i64; println("before"); println(strlen(8));'))
    assert (seen["status"], seen["lines"][:2]) == (0xC0000005, ["before", "error: the program crashed"])


def test_diagnostics_turn_escape_sequences_on(folder, monkeypatch):
    for name in ("NO_COLOR", "TERM"):
        monkeypatch.delenv(name, raising=False)
    write_files(folder, {"错.xe": "println(absent);"})
    seen = at_console([XERO_EXE, "check", "错.xe"])
    assert seen["status"] == 1
    assert "错.xe:1:9" in "".join(seen["lines"])
    assert seen["mode"] & 4


def test_a_console_that_is_open_only_for_writing_shows_chinese(command_for):
    source = 'use xero::io; println(io::write_file("CONOUT$", "你好\\n"), io::write_file("NUL", "无"));'
    seen = at_console(command_for(source))
    assert (seen["status"], seen["lines"][:2]) == (0, ["你好", "true true"])
