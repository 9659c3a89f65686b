"""Named arguments, generics, payloads, traits, macros and format strings."""

import pytest

DATE = "fn date(year: i32, month: i32 = 1, day: i32 = 1) {}\n"
BOX = """struct box[=T=] {
    v: T;
    static fn of(v: T) -> box[=T=] { return box { v = v }; }
    fn get() -> T { return self.v; }
}
"""
SIZED = "trait sized { fn area() -> f64; }\n"


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("date($0", ["year", "month", "day"]),
        ("date(1, $0);", ["month", "day"]),
        ("date(1, d$0", ["day"]),
        ("date($0, day = 1);", ["year", "month"]),
        ("date(day = 1, $0", ["year", "month"]),
        ("date(1, day = $0", []),
        ("date(1 + $0", []),
        ("println($0", []),
    ],
)
def test_named_arguments(line, names, offers):
    items = offers(DATE + "fn main() { n := 1; " + line).values()
    assert [item.label for item in items if item.text.endswith(" = ")] == names


def test_only_names_follow_a_named_argument(offers):
    assert offers(DATE + "n := 1; date(year = 1, $0").keys() == {"month", "day"}


def test_a_parameter_is_told_from_a_variable_of_its_name(offers):
    items = offers(DATE + "year := 1; date(ye$0")
    assert (items["year"].text, items["year ="].text) == ("year", "year = ")


def test_a_named_argument_is_ranked_by_its_parameter(in_main):
    assert next(iter(in_main("paint(count = 1, tint = $0"))) == "shade"


@pytest.mark.parametrize(
    "line",
    [
        "n := $0",
        "n := ~$0",
        "n := 1 << $0",
        "n := if (true) $0",
        "n := if (true) 1 else $0",
        'println(f"a {$0}");',
        'println(f"a {$0',
        'println(f"{limit} {1 + $0:>4}");',
        "o := option::some($0",
    ],
)
def test_values(line, in_main):
    assert {"items", "limit"} <= in_main(line).keys()


@pytest.mark.parametrize(
    "text",
    [
        'println(f"a $0 {1}");',
        'println(f"{1} a$0',
        'println(f"a {{$0',
        'println(f"{1:$0}");',
        "fn f[=$0",
        "struct s[=T, $0=] {}",
        "macro m(a, $0) {}",
        "use xero::math as $0",
        "n$0 := 1;",
    ],
)
def test_nothing_fits(text, offers):
    assert not offers(text)


@pytest.mark.parametrize(
    "text",
    [
        "f: fn($0",
        "f: fn(i32, $0) -> i32;",
        "type other = $0",
        "enum e { a(i32, $0); }",
        "b := map[=i32, $0",
        "v: any; if (v is w: $0",
    ],
)
def test_types(text, below_declarations):
    labels = below_declarations("type meters = f64;\n" + text).keys()
    assert {"point", "meters", "i8", "option"} <= labels and not {"limit", "paint"} & labels


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        (BOX + "b := box::of(1); b.$0", {"v", "get"}),
        (BOX + "box::$0", {"of"}),
        (BOX + "b := box[=i32=]::$0", {"of"}),
        (BOX + "b := box[=i32=] { $0 };", {"v"}),
        (BOX + "type number = box[=i32=]; b := number::$0", {"of"}),
        (BOX + 'b := box::of(1); println(f"{b.$0}");', {"v", "get"}),
        (BOX + "macro m(a) => a; b := box::of(1); println(m!(b.$0));", {"v", "get"}),
        (BOX + "macro m() { b := box::of(1); b.$0 }", {"v", "get"}),
        (BOX + "macro m(a) => a.$0;\nprintln(m!(box::of(1)));", {"v", "get"}),
        (BOX + "macro m() => box::of(1); m!().$0", {"v", "get"}),
        (BOX + "fn f[=T=](b: T) { b.$0 }\nf(box::of(1));", {"v", "get"}),
        (SIZED + "fn f(v: sized) { v.$0 }", {"area"}),
        (SIZED + "fn f[=T: sized=](v: T) { v.$0 }", {"area"}),
        (BOX + "match (option::some(box::of(1))) { option::some(box { $0", {"v"}),
        (BOX + "if (box::of(1) is box { $0", {"v"}),
        ("o := option::$0", {"none", "some"}),
        ("trait t { $0 }", {"fn"}),
        ("struct s { $0 }", {"fn", "static"}),
        ("struct s { static $0 }", {"fn"}),
        ("extern $0", {"fn"}),
        ("n := 1; if (n i$0) {}", {"is"}),
        ("n := 1; while (true && n i$0", {"is"}),
    ],
)
def test_exactly(text, labels, offers):
    assert offers(text).keys() == labels


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ("fn f[=T=](v: $0", "T", "f"),
        ("struct s[=T=] { fn m[=U=]() { v: array[=$0 } }", "T", "m"),
        ("struct s[=T=] { fn m[=U=]() {} fn n(v: $0) {} }", "T", "U"),
        (SIZED + "struct s {} fn f[=T: $0=]() {}", "sized", "s"),
        ("macro m(first) => $0", "first", "while"),
        ("macro m(first) { $0 }", "first", "struct"),
        ("macro m() { hidden := 1; } fn f() { shown := 1; m!(); $0 }", "shown", "hidden"),
        ("macro m(a) { hidden := a; } fn f() { shown := 1; m!($0); }", "shown", "hidden"),
        ("const k = 1; fn f(a: i32, b: i32 = $0) {}", "k", "a"),
        ("o := option::some(1); if (o is option::some(n) && $0", "n", "while"),
        ("o := option::some(1); if (o is option::some(n)) {} else { $0 }", "o", "n"),
        ("o := option::some(1); match (o) { option::some(n) => { $0 } }", "n", "struct"),
        ("use xero::math::abs as size; $0", "size", "abs"),
        ("$0", "trait", "static"),
    ],
)
def test_some_and_not_others(text, wanted, unwanted, offers):
    labels = offers(text).keys()
    assert wanted in labels and unwanted not in labels


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("if (shade is $0", "color::red"),
        ("if (shade is color::red | $0) {}", "color::red"),
        ("if (option::some(shade) is option::some($0", "color::red"),
        ("match (option::some(shade)) { $0 }", "option::none"),
        ("match (option::some(shade)) { option::none => {} $0 }", "option::some"),
        ("match (p) { point { tint = $0 } => {} }", "color::red"),
        ("o: option[=color=] = option::some($0", "shade"),
        ("m: map[=color, i32=]; m[$0", "shade"),
        ("c: color = if (true) $0", "shade"),
    ],
)
def test_patterns_expect_their_own_type(line, first, in_main):
    assert next(iter(in_main(line))) == first


@pytest.mark.parametrize(
    ("text", "label", "template"),
    [
        ("macro switch(a, b) {} sw$0", "switch", "switch!($0)"),
        ("macro switch(a, b) {} sw$0!(1, 2);", "switch", ""),
        ("o := option::$0", "some", "some($0)"),
        ("o := option::$0", "none", ""),
        ("trait t { $0 }", "fn", "fn ${1:name}($2)$0;"),
    ],
)
def test_what_is_inserted(text, label, template, offers):
    assert offers(text)[label].template == template


def test_members_are_shown_as_specialised(offers):
    items = offers(BOX + "b := box::of('c'); b.$0")
    assert [item.declarations for item in items.values()] == [["v: char"], ["fn get() -> char"]]
    assert offers(BOX + "b := box[=char=]::$0")["of"].declarations == ["static fn of(v: char) -> box[=char=]"]
    assert offers("o: option[=char=] = option::$0")["some"].declarations == ["option::some(char)"]


def test_a_block_macro_is_no_value(offers):
    assert offers("macro zap() {} macro zip() => 1; n := z$0").keys() & {"zap", "zip"} == {"zip"}
