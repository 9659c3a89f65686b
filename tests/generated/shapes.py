"""The types of the mixed programs, and the declarations that they all start with."""

from dataclasses import dataclass

PRELUDE = """\
alive: i32 = 0;
fuse: i32 = 0;
struct probe {
    id: i32;
    text: string;
    fn @copy() -> probe { print("+"); print(self.id); return if (self.id == 0) probe {} else make(self.id); }
    fn @release() { print("~"); print(self.text); if (self.id != 0) alive -= 1; }
    fn @eq(other: probe&) -> bool { print("="); return self.id % 2 == other.id % 2; }
    fn @lt(other: probe&) -> bool { print("<"); return self.id % 3 < other.id % 3; }
    fn @print() { print("#"); print(self.text); }
}
fn make(id: i32) -> probe { alive += 1; return probe { id = id, text = string(id) }; }
struct item { key: i32; name: string; }
struct pack { first: load; more: array[=load=]; last: load; }
struct link { value: load; next: option[=link=]; }
enum list { cell(load, list); end; }
enum tree { leaf; node(tree, load, tree); }
enum term { atom(load); both((term, term)); many(array[=term=]); named(item); }
struct excuse { why: load; fn @cast() -> string { return string(self.why); } }
fn now() -> bool { fuse -= 1; return fuse == 0; }
fn same[=T=](value: T) -> T { return value; }
fn second[=A, B=](_first: A, value: B) -> B { return value; }
fn replaced[=T=](slot: T&, value: T) -> T { old := slot; slot = value; return old; }
fn last[=T=](values: T...) -> T { return values[values.len() - 1]; }
fn maybe[=T=](value: T) -> option[=T=] { return if (now()) option::none else option::some(value); }
fn attempt[=T=](value: T) -> result[=T, excuse=] {
    if (now()) return result::error(excuse { why = spare() });
    return result::ok(value);
}
fn blank[=T=]() -> T { nothing: T; return nothing; }
macro or_return(value, given) => if (now()) { return given; } else value;
macro or_break(value) => if (now()) { break; } else value;
macro or_continue(value) => if (now()) { continue; } else value;
fn rotated(t: tree) -> tree {
    return match (t) {
        tree::node(tree::node(a, x, b), y, c) => tree::node(a, x, tree::node(b, y, c));
        else => t;
    };
}
fn reversed(rest: list) -> list {
    done := list::end;
    while (rest is list::cell(x, tail)) { done = list::cell(x, done); rest = tail; }
    return done;
}
"""


@dataclass(frozen=True)
class Shape:
    """A type: a name, or a kind such as `tuple` or `map` with its parts."""

    kind: str
    parts: tuple = ()
    length: int = 0
    """Of a fixed array."""

    def __str__(self):
        parts = ", ".join(map(str, self.parts))
        if self.kind == "fixed":
            return f"array[={parts}, {self.length}=]"
        return f"({parts})" if self.kind == "tuple" else f"{self.kind}[={parts}=]" if parts else self.kind

    def mentions(self, *kinds):
        return self.kind in kinds or any(part.mentions(*kinds) for part in self.parts)


def of(kind, *parts):
    return Shape(kind, parts)


BOOL, I32, STRING, PROBE, ITEM, PACK, LINK, LIST, TREE, TERM, EXCUSE, ANY = map(
    Shape, ["bool", "i32", "string", "probe", "item", "pack", "link", "list", "tree", "term", "excuse", "any"]
)
CHAR, F32, F64 = map(Shape, ["char", "f32", "f64"])
UNSIGNED = [Shape(f"u{bits}") for bits in (8, 16, 32, 64)]
INTEGERS = [*UNSIGNED, *[Shape(f"i{bits}") for bits in (8, 16, 32, 64)]]


def fields_of(shape, load):
    """The fields of a struct or the parts of a tuple, by name. `load` is the type that the prelude calls so."""
    if shape.kind == "tuple":
        return dict(enumerate(shape.parts))
    return {
        ITEM: {"key": I32, "name": STRING},
        PACK: {"first": load, "more": of("array", load), "last": load},
        LINK: {"value": load, "next": of("option", LINK)},
        EXCUSE: {"why": load},
    }.get(shape, {})


def variants_of(shape, load):
    """The payloads of each variant of an enum. The first needs no value of the enum itself."""
    if shape.kind == "option":
        return {"none": (), "some": shape.parts}
    if shape.kind == "result":
        return {"error": shape.parts[1:], "ok": shape.parts[:1]}
    return {
        LIST: {"end": (), "cell": (load, LIST)},
        TREE: {"leaf": (), "node": (TREE, load, TREE)},
        TERM: {"atom": (load,), "both": (of("tuple", TERM, TERM),), "many": (of("array", TERM),), "named": (ITEM,)},
    }.get(shape, {})


def random_shape(rng, leaves, kinds, depth):
    if depth == 0 or rng.random() < 0.25:
        return rng.choice(leaves)
    kind = rng.choice(kinds)
    count = {"tuple": rng.choice([2, 2, 3]), "result": 2, "set": 0}.get(kind, 1)
    parts = [random_shape(rng, leaves, kinds, rng.randrange(depth)) for _ in range(count)]
    if kind in ("map", "set"):
        parts.insert(0, random_key(rng))
    return Shape(kind, tuple(parts), rng.randint(1, 3) * (kind == "fixed"))


def random_key(rng):
    leaves = [I32, STRING, STRING, ITEM, ITEM, CHAR, rng.choice(UNSIGNED)]
    return random_shape(rng, leaves, ["tuple", "tuple", "option", "array", "fixed"], rng.randrange(2))
