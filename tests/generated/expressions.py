"""Random well-typed expressions and places, over a fixed set of types."""

from typing import NamedTuple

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
}
fn size(items: array) -> i32 { return items.len(); }
"""

NUMBERS, PROBES, ROWS, WORDS, BOXES = (f"array[={one}=]" for one in ("i32", "probe", "array[=i32=]", "string", "box"))
ELEMENT = {"string": "char", NUMBERS: "i32", PROBES: "probe", ROWS: NUMBERS, WORDS: "string", BOXES: "box"}
VIEW = {"string": "stringview", NUMBERS: "arrayview[=i32=]", PROBES: "arrayview[=probe=]", WORDS: "arrayview[=string=]"}
OWNER = {view: owner for owner, view in VIEW.items()}
FIELDS = {
    "point": {"x": "i32", "y": "i32"},
    "box": {"name": "string", "at": "point", "numbers": NUMBERS, "tag": "probe"},
}
TYPES = ["i32", "i32", "i64", "f64", "bool", "char", "probe", "point", "box", NUMBERS, *ELEMENT]


class Variable(NamedTuple):
    name: str
    type: str
    is_writable: bool = True


class Function(NamedTuple):
    name: str
    parameters: list
    result: str | None


class Expressions:
    def __init__(self, rng):
        self.rng = rng
        self.variables = []
        self.functions = []

    def value(self, type, depth):
        roll = self.rng.random()
        if roll < 0.4 and (place := self.place(type, depth, writable=False)):
            return place
        if roll < 0.6 and depth > 0 and (call := self.call(type, depth)):
            return call
        forms = self._literals(type, depth) + (self._operations(type, depth - 1) if depth > 0 else [])
        return self.rng.choice(forms)()

    def place(self, type, depth, writable=True):
        routes = [
            (variable.name, route)
            for variable in self.variables
            if variable.is_writable or not writable
            for route in _routes(variable.type, type)
        ]
        if not routes:
            return None
        text, route = self.rng.choice(routes)
        for field in route:
            text += f".{field}" if field else f"[{self.index(text, depth)}]"
        return text

    def index(self, sequence, depth):
        if depth <= 0 or "(" in sequence or self.rng.random() < 0.5:
            return self.rng.choice("0001")
        return f"({self.value('i32', depth - 1)}) %% {sequence}.len()"

    def view(self, type, depth, writable=True):
        """None if nothing can be sliced."""
        roll = self.rng.random()
        if roll < 0.3 and (variable := self.place(type, 0, writable)):
            return variable if roll < 0.2 else f"{variable}[0..1]"
        if roll < 0.45 and depth > 0 and (call := self.call(type, depth)):
            return call
        if roll < 0.55 and type == VIEW[NUMBERS] and (box := self.place("box", depth)):
            return f"{box}.all()"
        return self.slice(OWNER[type], depth, writable)

    def slice(self, owner, depth, writable=True):
        place = self.place(owner, depth, writable)
        spans = ["0..1", "0..=0", "1..1", "0..2"] + ([] if place is None or "(" in place else [f"0..{place}.len()"] * 2)
        return place and f"{place}[{self.rng.choice(spans)}]"

    def call(self, result, depth):
        functions = [function for function in self.functions if function.result == result]
        if not functions:
            return None
        function = self.rng.choice(functions)
        arguments = [self._argument(parameter, depth - 1) for parameter in function.parameters]
        return None if None in arguments else f"{function.name}({', '.join(arguments)})"

    def _argument(self, parameter, depth):
        if parameter.endswith("&"):
            place = self.place(parameter[:-1], depth)
            return place and f"&{place}"
        return self.view(parameter, depth) if parameter in OWNER else self.value(parameter, depth)

    def _literals(self, type, depth):
        rng = self.rng

        def part(of):
            return self.value(of, depth - 1)

        simple = {
            "i32": lambda: str(rng.randint(-3, 40) if rng.random() < 0.97 else 2147483647),
            "i64": lambda: str(rng.randint(3, 9) * 10**9),
            "f64": lambda: f"{rng.randint(0, 40) / 8:.3f}",
            "bool": lambda: rng.choice(["true", "false"]),
            "char": lambda: f"'{rng.choice('abcé中')}'",
            "string": lambda: '"' + "".join(rng.choices("xyzß😀", k=rng.randint(2, 4))) + '"',
            "probe": lambda: f"make({part('i32')})",
        }
        if type in simple:
            return [simple[type]]
        if type in FIELDS:
            fields = rng.sample(list(FIELDS[type].items()), len(FIELDS[type]) - (rng.random() < 0.2))
            return [lambda: f"{type} {{ {', '.join(f'{name} = {part(of)}' for name, of in fields)} }}"]
        return [lambda: f"[{', '.join(part(ELEMENT[type]) for _ in range(rng.randint(2, 3)))}]"]

    def _operations(self, type, depth):
        rng = self.rng

        def of(operand):
            return self.value(operand, depth)

        def binary(operand, operators):
            return lambda: f"({of(operand)} {rng.choice(operators.split())} {of(operand)})"

        def length():
            return f"i32({self.view(VIEW[WORDS], depth, False) or of(NUMBERS)}.len())"

        forms = {
            "i32": [
                binary("i32", "+ - *"),
                lambda: f"({of('i32')} {rng.choice(['/', '%', '%%'])} {rng.choice([-3, -1, 2, 7])})",
                lambda: f"size({of(rng.choice([PROBES, ROWS, WORDS]))})",
                lambda: f"i32({of(rng.choice(['i64', 'f64']))})",
                lambda: f"{of('probe')}.id",
                lambda: f"{of(NUMBERS)}[0]",
                length,
                lambda: f"{self.place('point', depth) or 'point {}'}.shift({of('i32')})",
                lambda: f"{self.place('box', depth) or 'box {}'}.add({of('i32')})",
            ],
            "i64": [binary("i64", "+ - *"), lambda: f"i64({of('i32')})"],
            "f64": [binary("f64", "+ - * / %%"), lambda: f"({of('f64')} + {of('i32')})"],
            "bool": [
                binary("bool", "&& || !="),
                binary(rng.choice(["i32", "f64", "char", "string"]), "< <= == != >"),
                binary(rng.choice([NUMBERS, PROBES, ROWS, WORDS]), "== !="),
                lambda: f"!{of('bool')}",
            ],
            "point": [binary("point", "+")],
            "probe": [lambda: f"{of('box')}.tag"],
        }.get(type, [])
        if type in ELEMENT:
            forms = [binary(type, "+"), lambda: f"(-{of(type)})"]
        if type in VIEW:
            forms.append(lambda: self._contents(type, depth) or of(type))
        return forms

    def _contents(self, owner, depth):
        view = self.view(VIEW[owner], depth, writable=False)
        return view and f"{view}.to_{'string' if owner == 'string' else 'array'}()"


def _routes(start, wanted):
    """Each way from one type to another through fields (their names) and elements (None)."""
    steps = list(FIELDS.get(start, {}).items())
    if element := ELEMENT.get(OWNER.get(start, start)):
        steps.append((None, element))
    return [[]] * (start == wanted) + [[step, *rest] for step, type in steps for rest in _routes(type, wanted)]
