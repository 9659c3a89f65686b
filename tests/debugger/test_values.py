"""Variables, expressions and changes."""

import pytest

from tests.support.dap_client import Failed

DECLARATIONS = """
    struct point { x: i32; y: f32; fn size() -> i32 { return self.x; } }
    struct nothing {}
    struct loud { fn @print() { print("loud"); } }
    enum color { red; green; }
    enum tree { leaf; node(tree, string); }
    trait sized { fn size() -> i32; }
"""
VALUES = {
    "text": '"好\\n\\"\\u{1b}"',
    "letter": "'\\''",
    "big": "xero::math::u64_max",
    "floats": "(0.1, f32(0.1), 1.0e21, f32(16777216.0), -0.0)",
    "p": "point { x = -1, y = 2.5 }",
    "empty": "(nothing {}, ())",
    "c": "color::green",
    "t": 'tree::node(tree::node(tree::leaf, "a"), "b")',
    "m": '["a": [1], "b": [2, 3]]',
    "r": "1..=5",
    "o": "option::some(true)",
    "f": "fn (n: i32) => n + p.x",
}


def test_values_are_in_the_debug_form_that_the_program_prints(debugger):
    declared = "".join([f"{name} := {value};\n" for name, value in VALUES.items()])
    further = "s: set[=i32=] = [4, 5, 6]; s.remove(4); any: sized = p; none_yet: sized; fixed: array[=u8, 2=];"
    further += 'view: stringview = text[0..1]; part: arrayview[=i32=] = m["b"][1..2]; ref: i32& = &p.x;'
    names = [*VALUES, "s", "any", "none_yet", "fixed", "view", "part", "ref"]
    printed = "".join([f'println(f"{{{name}:?}}");' for name in names])
    debugger.launch(
        f"{DECLARATIONS}\nfn main() {{\n{declared}{further}\n{printed}\nl := loud {{}};\nprint(l); # <end>\n}}"
    )
    debugger.break_at("end")
    debugger.start()
    assert debugger.locals() == {**dict(zip(names, debugger.output().splitlines(), strict=True)), "l": "loud {}"}
    shown = debugger.children(debugger.scope())
    assert [shown[name]["type"] for name in ("any", "m", "ref")] == [
        "main::sized",
        "map[=string, array[=i32=]=]",
        "i32",
    ]
    assert {name: debugger.values(shown[name]) for name in ("any", "t", "m", "s", "f", "part")} == {
        "any": {"x": "-1", "y": "2.5"},
        "t": {"0": 'main::tree::node(main::tree::leaf, "a")', "1": '"b"'},
        "m": {'"a"': "[1]", '"b"': "[2, 3]"},
        "s": {"[0]": "5", "[1]": "6"},
        "f": {"p": "point { x = -1, y = 2.5 }"},
        "part": {"[0]": "3"},
    }
    for name in names:
        assert debugger.evaluate(f"({name})") == shown[name]["value"]
    assert debugger.evaluate("f(2) + any.size()") == "0"


def test_only_what_is_alive_is_shown(debugger):
    source = """
        struct noisy { n: i32; fn @release() {
            print(self.n);  # <release>
        } }
        fn first[=T=](items: array[=T=]) -> T {
            return items[0];  # <generic>
        }
        fn main() {
            kept := noisy { n = 1 };
            words := ["a"];
            {
                kept := 5;
                inner := words;
                same := fn (k: i32) {
                    println(k, kept);  # <closure>
                };
                same(2);  # <shadowed>
            }
            if (option::some(first(words)) is option::some(word)) {
                println(word);  # <bound>
            }
        }
    """
    debugger.launch(source).break_at("release", "generic", "closure", "shadowed", "bound")
    debugger.start()
    assert debugger.locals() == {"words": '["a"]', "kept": "5", "inner": '["a"]', "same": "(i32)"}
    assert (debugger.move("continue"), debugger.locals()) == ("breakpoint closure", {"kept": "5", "k": "2"})
    assert debugger.evaluate("k + kept") == "7"
    with pytest.raises(Failed, match="does not capture"):
        debugger.evaluate("words")
    assert (debugger.move("continue"), debugger.evaluate('items[0] + "!"')) == ("breakpoint generic", '"a!"')
    assert (debugger.move("continue"), list(debugger.locals())) == ("breakpoint bound", ["kept", "words", "word"])
    assert (debugger.move("continue"), debugger.locals(1)) == ("breakpoint release", {})


def test_a_watch_leaves_no_trace(debugger):
    source = """
        use xero::{io, os};
        names := ["a"];
        fn grown() -> array[=string=] { names.push_back("b"); println("unseen"); return names; }
        fn deep(n: i32) -> i32 { return deep(n + 1) + 1; }
        fn spin() { loop {} }
        big := xero::seq::filled(100000, 7);
        println(names, io::read_line());  # <end>
    """
    debugger.launch(source, stdin="line").break_at("end")
    debugger.start()
    assert debugger.values(debugger.evaluated("grown()")) == {"[0]": '"a"', "[1]": '"b"'}
    refusals = {
        "names[5]": "index-out-of-range",
        "nope": "undefined-name",
        "1 +": "syntax",
        "deep(0)": "stack-overflow",
        "spin()": "given up after 2 s",
        "os::exit(1)": "end the program",
        "io::read_line()": "cannot be undone",
        'io::write_file("a", "")': "cannot be undone",
        "{ return; 1 }": "misplaced-jump",
    }
    for text, why in refusals.items():
        with pytest.raises(Failed, match=why):
            debugger.evaluate(text)
    big = debugger.children(debugger.scope(1))["big"]
    assert (big["indexedVariables"], len(big["value"])) == (100000, 200)
    assert list(debugger.children(big, filter="indexed", start=99998, count=5)) == ["[99998]", "[99999]"]
    assert debugger.evaluate('["k": names.len()]') == '{"k": 1}'
    targets = debugger.ask("completions", text="1 + names.pu", column=13)["targets"]
    assert {one["label"]: (one["start"], one["length"]) for one in targets}["push_back"] == (11, 2)
    assert (debugger.move("continue"), debugger.output()) == ("exit 0", "[a] option::some(line)\n")


def test_a_key_names_its_entry(debugger):
    source = r"""
        numbers: map[=i32, i32=];
        for (i in -3000..3000) numbers[i] = i * 2;
        numbers.remove(7);
        words := ["ab": 1, "cd": 2, "汉字": 3, "a\nb": 4, "": 5, "é": 6];
        words.remove("ab");
        println(numbers.len(), words.len());  # <end>
    """
    debugger.launch(source).break_at("end")
    debugger.start()
    present = {"numbers[-3000]": "-6000", "numbers[2999]": "5998", 'words["cd"]': "2", 'words["汉字"]': "3"}
    present |= {r'words["a\nb"]': "4", 'words[""]': "5", 'words["é"]': "6"}
    absent = ["numbers[7]", "numbers[4294967297]", "numbers[a]", 'words["ab"]', 'words["c"]', "words[1]"]
    assert {path: debugger.evaluate(path) for path in present} == present
    found = [path for path in (*present, *absent) if debugger.ask("dataBreakpointInfo", name=path)["dataId"]]
    assert found == list(present)
    page = debugger.children(debugger.children(debugger.scope(1))["numbers"], start=3006, count=2)
    assert list(page) == ["6", "8"]


def test_changes_last_and_drop_the_future(debugger):
    source = """
        fn total(items: array[=i32=]) -> i32 {
            return items[0];  # <lent>
        }
        fn main() {
            name := "Ann";
            items := [1, 2];
            const limit: i32 = 3;
            for (i in 0..3) {
                println(name, total(items), xero::io::read_line().unwrap());  # <print>
            }
        }
    """
    debugger.launch(source, stdin="a\nb\nc\n").break_at("lent")
    debugger.start()
    for depth in (0, 1):
        with pytest.raises(Failed, match="skipped that copy"):
            debugger.evaluate("items[0] = 5", "repl", depth)
    with pytest.raises(Failed, match="constant"):
        debugger.set(debugger.scope(0, 1), "limit", "4")
    debugger.break_at("print", hitCondition="2")
    assert (debugger.move("continue"), debugger.locals()["i"]) == ("breakpoint print", "2")
    assert [debugger.move("stepBack") for _ in range(2)] == ["step 8", "step print"]
    assert debugger.set(debugger.scope(), "name", 'name + "好"') == '"Ann好"'
    items = debugger.children(debugger.scope())["items"]
    assert debugger.evaluate("items.push_front(7); println(items)", "repl") == ""
    assert debugger.set(items, "[0]", "items[0] + 1") == "8"
    with pytest.raises(Failed, match="index-out-of-range"):
        debugger.evaluate("items.clear(); items[0]", "repl")
    with pytest.raises(Failed, match="type-mismatch"):
        debugger.set(items, "[0]", '"x"')
    assert (debugger.move("continue"), debugger.locals()["i"]) == ("breakpoint print", "2")
    debugger.break_at()
    assert debugger.move("reverseContinue") == "entry 5"
    assert debugger.move("continue") == "exit 0"
    assert debugger.output() == "Ann 1 a\nAnn 1 b\nAnn好 8 b\nAnn好 8 c\n"
    assert debugger.output("console") == "[7, 1, 2]\n"
