"""Random calls with named and default arguments: of functions and methods, through bounds and on trait values.

A type has other parameter names and defaults than its trait. The interpreter's text has the trait's names everywhere,
and passes the trait's defaults as arguments.
"""

from itertools import count
from typing import NamedTuple

from tests.generated.float_literals import near_midpoint
from tests.generated.listing import REMOVABLE, Listing, spelled

_PRELUDE = """\
struct probe {
    id: i32;
    fn @copy() -> probe { print("+"); print(self.id); return probe { id = self.id }; }
    fn @release() { print("~"); print(self.id); }
}
struct reading { value: f32; }
fn exactly(x: f32) -> string { return f"{x:.12}/{f64(x) * 1e45:.1}"; }
fn traced[=T=](tag: i32, value: T) -> T { print(f"<{tag}>"); return value; }
fn either(x: f32) -> f32 { return x; }
fn either(_text: string) -> f32 { return 0.0; }
"""
_TYPES = ["i32", "i32", "i32", "i64", "string", "probe", "f32", "f32"]
_NAMES = ["a", "b", "c", "d", "e"]


class Method(NamedTuple):
    name: str
    types: list
    names: list
    defaults: list
    """Of the last parameters."""

    def header(self):
        defaults = [""] * (len(self.types) - len(self.defaults)) + [f" = {one}" for one in self.defaults]
        parameters = zip(self.names, self.types, defaults, strict=True)
        return f"fn {self.name}({', '.join(f'{name}: {type}{default}' for name, type, default in parameters)}) -> i32"


class CallGenerator(Listing):
    def __init__(self, rng):
        super().__init__(_PRELUDE)
        self.rng = rng
        self.numbers = count(1)
        self.types = rng.sample(_TYPES, 3)
        self.visible = []
        """The types whose top-level variables can be named here."""
        self.required, self.methods, self.functions, self.routes = [], {}, [], []

    def program(self):
        rng = self.rng
        types = list(dict.fromkeys(self.types))
        prelude, self.lines, self.visible = self.lines, [], types
        self._declarations(types)
        declarations, self.lines, self.visible = self.lines, prelude, []
        self._calls(rng.randint(0, 2))
        for type in types:
            self.line(f"fixed_{type}: {type} = {self._literal(type)};")
            self.line(f"changing_{type}: {type} = {self._literal(type)};")
            self.visible = [*self.visible, type]
            self._calls(rng.randint(0, 1))
        self.lines += declarations
        with self.braces("fn main()"):
            # A default means the top-level variable, whatever the caller has by that name.
            self.line(f"fixed_{types[0]}: {types[0]} = {self._literal(types[0])};")
            self._calls(rng.randint(3, 5))
        return self.lines

    def _declarations(self, types):
        rng = self.rng
        for type in types:
            self.line(f"const constant_{type}: {type} = {self._literal(type)};")
            change = f"old := changing_{type}; changing_{type} = {self._literal(type)};"
            self.line(f"fn change_{type}() -> {type} {{ {change} return old; }}")
        self.required = [self._signature(f"m{next(self.numbers)}") for _ in range(rng.randint(1, 2))]
        self.line(f"trait able {{ {' '.join(f'{method.header()};' for method in self.required)} }}")
        self._implementer("struct", "first", "state: i32;", "first { state = 1 }")
        if rng.random() < 0.5:
            self._implementer("enum", "second", "low; high;", "second::high")
        else:
            self._implementer("struct", "second[=T=]", "state: T;", "second[=i64=] { state = 2 }")
        self.functions = [self._signature(f"f{next(self.numbers)}")]
        self._define(self.functions[0])
        for _ in range(rng.randint(2, 3)):
            self._route()

    def _signature(self, name):
        types = self.rng.choices(self.types, k=self.rng.randint(1, 4))
        return Method(name, types, self.rng.sample(_NAMES, len(types)), self._defaults(types))

    def _defaults(self, types):
        return [self._value(type) for type in types[self.rng.randint(0, len(types)) :]]

    def _implementer(self, keyword, name, members, literal):
        self.methods[literal] = []
        with self.braces(f"{keyword} {name}"):
            self.line(members)
            for method in self.required:
                own = self.rng.sample(self.rng.choice([method.names, method.names, _NAMES]), len(method.names))
                names, defaults = list(map(spelled, own, method.names)), self._defaults(method.types)
                self.methods[literal].append(method._replace(names=names, defaults=defaults))
                self._define(self.methods[literal][-1])

    def _define(self, method):
        typed_names = zip(method.names, method.types, strict=True)
        shown = [f"exactly({name})" if type == "f32" else name for name, type in typed_names]
        number = next(self.numbers)
        self.line(f"{method.header()} {{ println({number}, {', '.join(shown)}); return {number}; }}")

    def _route(self):
        """A function that calls a method of the trait, with `{}` for its receiver."""
        name, method = f"via{next(self.numbers)}", self.rng.choice(self.required)
        call = self._call(method, spells_defaults=True)
        body, plain = f"{{ return x.{call}; }}", f"{name}({{}})"
        forms = [
            (f"fn {name}[=T: able=](x: T) -> i32 {body}", plain),
            (f"fn {name}(x: able) -> i32 {body}", plain),
            (f"fn {name}[=T: able=](given: T) -> i32 {{ x: T& = given; return x.{call}; }}", plain),
            (f"fn {name}[=T: able=](all: array[=T=]) -> i32 {{ return all[0].{call}; }}", f"{name}([{{}}])"),
            (f"fn {name}[=T: able=](all: T...) -> i32 {{ for (x in all) {body} return 0; }}", plain),
            (f"fn {name}[=T: able=](x: T) -> i32 {{ later := fn () -> i32 {body}; return later(); }}", plain),
            (f"fn {name}[=T: able=](x: T) -> i32 {{ held: able = x; return held.{call}; }}", plain),
            (f"fn {name}[=T: able=](x: T) -> i32 {{ return traced(0, x).{call}; }}", plain),
            (f"fn {name}[=T: able=](x: T) -> i32 {body}", f"{name}[=able=]({{}})"),
            (f"macro on_{name}(x) => x.{call}; fn {name}[=T: able=](x: T) -> i32 {{ return on_{name}!(x); }}", plain),
            (
                f"fn {name}[=T: able=](one: option[=T=]) -> i32 {{ if (one is option::some(x)) {body} return 0; }}",
                f"{name}(option::some({{}}))",
            ),
            (
                f"struct {name}[=T: able=] {{ x: T; fn go() -> i32 {{ return self.x.{call}; }} }}",
                f"{name} {{{{ x = {{}} }}}}.go()",
            ),
        ]
        declaration, route = self.rng.choice(forms)
        self.line(declaration)
        self.routes.append(route)

    def _calls(self, how_many):
        rng = self.rng
        for _ in range(how_many):
            receiver, roll = rng.choice(list(self.methods)), rng.random()
            if roll < 0.5:
                call = rng.choice(self.routes).format(receiver)
            elif roll < 0.7:
                call = f"{receiver}.{self._call(rng.choice(self.methods[receiver]))}"
            elif roll < 0.8:
                call = f"able({receiver}).{self._call(rng.choice(self.required))}"
            else:
                call = self._call(rng.choice(self.functions))
            self.line(rng.choice(["", "", "", "for (_i in 0..2) "]) + f"println({call});", REMOVABLE)

    def _call(self, method, spells_defaults=False):
        rng = self.rng
        required = len(method.types) - len(method.defaults)
        positional = rng.choice([0, rng.randint(0, len(method.types))])
        named = [one for one in range(positional, len(method.types)) if one < required or rng.random() < 0.4]
        arguments = [self._value(type) for type in method.types[:positional]]
        arguments += [
            f"{method.names[one]} = {self._value(method.types[one])}" for one in rng.sample(named, len(named))
        ]
        left_out = [one for one in range(positional, len(method.types)) if one not in named and spells_defaults]
        defaults = [f"{method.names[one]} = {method.defaults[one - required]}" for one in left_out]
        return f"{method.name}({spelled(', '.join(arguments), ', '.join(arguments + defaults))})"

    def _value(self, type):
        literal = self._literal(type)
        forms = [literal, literal, f"constant_{type}", f"change_{type}()"]
        forms += [f"traced[={type}=]({next(self.numbers)}, {literal})"]
        forms += [f"fixed_{type}", f"changing_{type}"] * (type in self.visible)
        if type == "f32":
            forms += [f"either({literal})", f"reading {{ value = {literal} }}.value", f"({literal}) * 1.0"]
            forms += [f"traced[=array[=f32=]=](0, [{literal}])[0]", f"(if (true) {literal} else 1.0)"]
        return self.rng.choice(forms)

    def _literal(self, type):
        number = next(self.numbers)
        if type == "f32":
            return near_midpoint(self.rng)
        return {"string": f'"s{number}"', "probe": f"probe {{ id = {number} }}"}.get(type, str(number))
