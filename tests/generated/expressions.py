"""Random well-typed expressions and places, over a fixed set of types."""

from functools import cache
from itertools import count
from typing import NamedTuple

from tests.generated.extended import ExtendedForms
from tests.generated.vocabulary import (
    CORE_TYPES,
    ELEMENT,
    EXTENDED_TYPES,
    FIELDS,
    MAPS,
    NUMBERS,
    OWNER,
    PROBES,
    ROWS,
    VIEW,
    WORDS,
)


class Variable(NamedTuple):
    name: str
    type: str
    is_writable: bool = True


class Function(NamedTuple):
    name: str
    parameters: list
    result: str | None
    names: tuple = ()
    """Of the parameters, if a call may use them."""
    defaults: int = 0
    variadic: str | None = None
    is_generic: bool = False
    """Its types may be `T`."""


class Expressions:
    def __init__(self, rng, is_extended):
        self.rng = rng
        self.extended = ExtendedForms(self) if is_extended else None
        # A few types at a time, so that the statements meet on the same variables.
        self.types = (
            ["i32", "probe", *rng.sample(CORE_TYPES, 5), *rng.sample(EXTENDED_TYPES, 5)] if is_extended else CORE_TYPES
        )
        self.numbers = count()
        self.variables = []
        self.functions = []

    def new_variable(self, prefix, type):
        return Variable(f"{prefix}{next(self.numbers)}", type)

    def value(self, type, depth):
        roll = self.rng.random()
        if roll < 0.4 and (place := self.place(type, depth, writable=False)):
            return place
        if roll < 0.6 and depth > 0 and (call := self.call(type, depth)):
            return call
        if self.extended and depth > 0 and self.rng.random() < 0.4:
            return self.rng.choice(self.extended.operations(type, depth - 1))()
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
        for step in route:
            if step in MAPS:
                text += f"[{self.extended.key(MAPS[step][0])}]"
            else:
                text += f".{step}" if step else f"[{self.index(text, depth)}]"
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
        rng = self.rng
        functions = [
            one for one in self.functions if (result is not None if one.result == "T" else one.result == result)
        ]
        functions = [
            one for one in functions if one.result != "T" or (result not in OWNER if one.is_generic else result == "T")
        ]
        if not functions:
            return None
        function = rng.choice(functions)
        name, kinds = function.name, function.parameters[: len(function.parameters) - rng.randint(0, function.defaults)]
        if function.variadic and kinds == function.parameters:
            kinds = kinds + [function.variadic] * rng.randint(0, 2)
        if function.is_generic:
            bound = result if function.result == "T" else rng.choice(self.types)
            name += rng.choice(["", f"[={bound}=]"])
            kinds = [{"T": bound, "T&": f"{bound}&"}.get(kind, kind) for kind in kinds]
        arguments = [self._argument(kind, depth - 1) for kind in kinds]
        if None in arguments:
            return None
        if len(arguments) <= len(function.names) and rng.random() < 0.4:
            first = rng.randint(0, len(arguments))
            named = [f"{name} = {one}" for name, one in zip(function.names[first:], arguments[first:], strict=False)]
            arguments[first:] = rng.sample(named, len(named))
        return f"{name}({', '.join(arguments)})"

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
            "f32": lambda: f"f32({rng.randint(0, 40) / 8:.3f})",
            "color": lambda: f"color::{rng.choice(['red', 'green', 'blue'])}",
            "range[=i32=]": lambda: f"({rng.randint(-3, 3)}..{rng.randint(1, 2)}..{rng.randint(4, 9)})",
        }
        if type in simple:
            return [simple[type]]
        if type == "T":
            return [lambda: self.place("T", 0, writable=False)]
        if self.extended and (forms := self.extended.literals(type, depth)):
            return forms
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


@cache
def _routes(start, wanted):
    """Each way from one type to another through fields (their names), elements (None) and entries (the map's type)."""
    steps = list(FIELDS.get(start, {}).items())
    if element := ELEMENT.get(OWNER.get(start, start)):
        steps.append((None, element))
    if start in MAPS:
        steps.append((start, MAPS[start][1]))
    return [[]] * (start == wanted) + [[step, *rest] for step, type in steps for rest in _routes(type, wanted)]
