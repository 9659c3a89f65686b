"""The declarations that every generated program starts with, and how their types hold one another."""

PRELUDE = """\
alive: i32 = 0;
copies: i32 = 0;
struct probe {
    id: i32;
    is_made: bool;
    fn @copy() -> probe { copies += 1; if (!self.is_made) return probe {}; return make(self.id); }
    fn @release() { if (self.is_made) { alive -= 1; print("~"); print(self.id); } }
    fn @eq(other: probe&) -> bool { return self.id == other.id; }
    fn @print() { print("#"); print(self.id); }
    fn shift(by: i32) -> i32 { self.id += by; return self.id; }
}
fn make(id: i32) -> probe { alive += 1; return probe { id = id, is_made = true }; }
struct point {
    x: i32;
    y: i32;
    fn @plus(other: point) -> point { return point { x = self.x + other.x, y = self.y - other.y }; }
    fn shift(by: i32) -> i32 { self.x += by; return self.y; }
}
struct box {
    name: string;
    at: point;
    numbers: array[=i32=];
    tag: probe;
    fn all() -> arrayview[=i32=] { return self.numbers[0..self.numbers.len()]; }
    fn add(number: i32) -> i32 { self.numbers.push_back(number); return self.numbers.len(); }
    fn shift(by: i32) -> i32 { self.tag = make(by); return self.add(by); }
}
fn size(items: array) -> i32 { return items.len(); }
"""

EXTENDED_PRELUDE = """\
enum token { blank; word(string, probe); at(point); twins(option[=probe=], probe); }
struct pair[=A, B=] {
    first: A;
    second: B;
    static fn of(first: A, second: B) -> pair[=A, B=] { return pair { second = second, first = first }; }
    fn exchange(first: A) -> A { old := self.first; self.first = first; return old; }
}
trait movable { fn shift(by: i32) -> i32; }
type step = fn(i32) -> i32;
fn doubled(n: i32) -> i32 { return n * 2; }
fn adding(held: probe) -> step { return fn (n: i32) -> i32 { return n + held.id; }; }
fn same[=T=](value: T) -> T { return value; }
fn replaced[=T=](slot: T&, value: T) -> T { old := slot; slot = value; return old; }
fn last[=T=](values: T...) -> T { return values[values.len() - 1]; }
fn nudged[=T: movable=](item: T, by: i32 = copies %% 5) -> i32 { return item.shift(by); }
fn table[=K, V=](key: K, other: K, value: V, next: V) -> map[=K, V=] {
    made: map[=K, V=];
    made[key] = value;
    made[other] = next;
    return made;
}
macro swap(a, b) { held := a; a = b; b = held; }
macro put(target, value) { target = value; }
macro twice(x) => x + x;
macro either(test, a, b) => if (test) a else b;
macro break_if(test) { held := make(71); if (test) break; }
macro continue_if(test) { held := make(72); if (test) continue; }
macro return_if(test, value) { held := make(73); if (test) return value; }
"""

NUMBERS, PROBES, ROWS, WORDS, BOXES = (f"array[={one}=]" for one in ("i32", "probe", "array[=i32=]", "string", "box"))
ELEMENT = {"string": "char", NUMBERS: "i32", PROBES: "probe", ROWS: NUMBERS, WORDS: "string", BOXES: "box"}
CORE_TYPES = ["i32", "i32", "i64", "f64", "bool", "char", "probe", "point", "box", NUMBERS, *ELEMENT]

PAIR = "pair[=probe, string=]"
OPTIONS = {f"option[={one}=]": one for one in ("i32", "probe", "box", PROBES, "token")}
MAPS = {
    f"map[={key}, {value}=]": (key, value)
    for key, value in [("i32", "probe"), ("string", NUMBERS), ("char", "box"), ("i32", "map[=i32, probe=]")]
}
KEYS = {"i32": ["0", "1", "-7"], "string": ['"a"', '"é"', '""'], "char": ["'a'", "'é'", "'z'"]}
"""A new map has the first two."""
CONTENTS = {"movable": ["probe", "point", "box"], "any": ["probe", "box", "i32", "string", PROBES, "token", "movable"]}
LISTS = {f"array[={one}=]": one for one in ("token", "movable", "any", "option[=probe=]")}
EXTENDED_TYPES = ["i8", "i16", "token", "token", "step", PAIR, *OPTIONS, *MAPS, *CONTENTS, *CONTENTS, *LISTS]

ELEMENT |= LISTS
INTEGERS = ["i8", "i16", "i32", "i64"]
VIEW = {"string": "stringview", NUMBERS: "arrayview[=i32=]", PROBES: "arrayview[=probe=]", WORDS: "arrayview[=string=]"}
OWNER = {view: owner for owner, view in VIEW.items()}
FIELDS = {
    "point": {"x": "i32", "y": "i32"},
    "box": {"name": "string", "at": "point", "numbers": NUMBERS, "tag": "probe"},
    PAIR: {"first": "probe", "second": "string"},
}
VARIANTS = {
    "token": {"blank": [], "word": ["string", "probe"], "at": ["point"], "twins": ["option[=probe=]", "probe"]},
    **{option: {"none": [], "some": [payload]} for option, payload in OPTIONS.items()},
}
