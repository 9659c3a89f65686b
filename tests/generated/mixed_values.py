"""The expressions and patterns of the mixed programs. Any operand may jump, at the moment that `now()` picks."""

import re
from contextlib import contextmanager
from itertools import count
from typing import NamedTuple

from tests.generated.shapes import (
    ANY,
    BOOL,
    CHAR,
    EXCUSE,
    F32,
    F64,
    I32,
    INTEGERS,
    LIST,
    PROBE,
    STRING,
    TREE,
    UNSIGNED,
    Shape,
    fields_of,
    of,
    variants_of,
)

_CHARS = ["'a'", "'中'", r"'\''", r"'\\'", r"'\n'", r"'\u{1b}'", r"'\u{22}'"]
_FLOATS = ["0.1", "-2.5", "1234.5678", "1e15", "1e16", "0.0001", "1e-7", "16777216.0"]

_QUESTIONS = {"map": "is_empty", "set": "is_empty", "option": "is_some", "result": "is_error"}


class Place(NamedTuple):
    text: str
    """Has `@` where an index is still to be written."""
    shape: Shape
    is_writable: bool = True


class MixedValues:
    """A part of the `MixedGenerator`."""

    def __init__(self, rng, theme):
        self.rng, self.theme = rng, theme
        self.numbers = count(1)
        self.load = rng.choice(theme.loads)
        self.shapes, self.variables, self.functions = [], [], []
        self.result = None
        """What `return` takes here, or None where it cannot stand."""
        self.loop = None
        """What `break` takes here: a shape, or True for no value. None outside a loop."""
        self.fuel = 0
        """How many more compound expressions the statement may have."""

    @contextmanager
    def inside(self, **changes):
        """A scope for variables, in which some attributes have other values."""
        changes = {"variables": list(self.variables)} | changes
        outer = {name: getattr(self, name) for name in changes}
        vars(self).update(changes)
        yield
        vars(self).update(outer)

    def chance(self, probability):
        return self.rng.random() < probability

    def declare(self, shape, is_writable=True):
        self.variables.append(Place(f"v{next(self.numbers)}", shape, is_writable))
        return self.variables[-1].text

    def any_shape(self):
        return self.rng.choice([*self.shapes, *[one.shape for one in self.variables[-3:]]])

    def find(self, wanted, writable=False):
        """A variable or a part of one whose shape is `wanted`, or None. The latest variables are the likeliest."""
        places = [part for one in self.variables for part in self._parts(one, 2) if wanted(part.shape)]
        places = [one for one in places if one.is_writable or not writable]
        if not places:
            return None
        weights = [number * (1 if "@" in one.text else 3) for number, one in enumerate(places, 1)]
        place = self.rng.choices(places, weights)[0]
        return place._replace(text=place.text.replace("@", self.index()) if "@" in place.text else place.text)

    def _parts(self, place, depth):
        yield place
        text, shape, is_writable = place
        parts = [(f"{text}.{name}", part) for name, part in fields_of(shape, self.load).items()]
        if shape.kind in ("array", "fixed"):
            parts.append(
                (f"{text}[{shape.length - 1 if shape.length > 1 and self.chance(0.5) else '@'}]", *shape.parts)
            )
        for part in parts if depth else []:
            yield from self._parts(Place(*part, is_writable), depth - 1)

    def index(self):
        return self._with_jump(I32, lambda: "0") if self._may_jump() else "0"

    def value(self, shape):
        """For a place that expects the shape."""
        if self._may_jump():
            return self._with_jump(shape, lambda: self.value(shape))
        if self.chance(0.4 if self.fuel > 0 else 0.7) and (place := self.find(shape.__eq__)):
            return place.text
        self.fuel -= 1
        if self.fuel < 0 or self.chance(0.5):
            return self.literal(shape)
        forms = [self._block, self._match, self._match, self._loop, self._choice, self._call, self._call, self._part]
        return self.rng.choice([*forms, self._short_function, *[self._operation] * 4])(shape) or self.literal(shape)

    def exact(self, shape):
        """For a place that expects nothing."""
        if not shape.mentions("fixed", "set", "any"):
            return self.value(shape)
        place = self.chance(0.6) and self.find(shape.__eq__)
        return place.text if place else f"same[={shape}=]({self.value(shape)})"

    def _may_jump(self):
        return self.fuel > -3 and (self.result or self.loop) and self.chance(self.theme.jump_chance)

    def _jump_word(self):
        return self.rng.choice(["return"] * bool(self.result) + ["break", "continue"] * bool(self.loop))

    def jump(self):
        word = self._jump_word()
        shape = {"return": self.result, "break": self.loop}.get(word)
        with self.inside(fuel=-3):
            return f"{word} {self.value(shape)};" if isinstance(shape, Shape) else f"{word};"

    def tried(self):
        """The function whose result `?` can take here, or None."""
        if self.result and self.result.kind == "result":
            return "attempt" if self.result.parts[1] in (EXCUSE, STRING, ANY) else None
        return "maybe" if self.result and self.result.kind == "option" else None

    def _is_tried(self):
        return self.tried() and self.chance(0.3 if self.loop else 0.5)

    def _with_jump(self, shape, value):
        self.fuel -= 1
        if self._is_tried():
            return f"{self.tried()}[={shape}=]({value()})?"
        forms = [
            "(if (now()) {{ {} }} else {})",
            "({{ if (now()) {} ({}) }})",
            "(match (now()) {{ true => {} else => ({}); }})",
        ]
        return self.rng.choice(forms).format(self.jump(), value())

    def interrupted(self, shape):
        """A literal, a format string or a call, in which each operand but the first can jump."""
        made = count()

        def operand(part):
            return self._with_jump(part, lambda: self.value(part)) if next(made) else self.value(part)

        if shape == STRING:
            return self._format_string(jump_chance=1)
        if shape == TREE:
            return f"tree::node({', '.join(map(operand, [TREE, self.load, TREE]))})"
        if shape.kind in ("tuple", "pack", "array", "fixed", "set", "map"):
            return self._compound(shape, operand, shortest=2)
        other = self.any_shape()
        return f"second[={other}, {shape}=]({operand(other)}, {operand(shape)})"

    def literal(self, shape):
        rng = self.rng
        if shape == CHAR:
            return rng.choice(_CHARS)
        if shape in (F32, F64):
            return f"{shape}({rng.choice([*_FLOATS, repr(rng.uniform(-9, 9))])})"
        if shape in INTEGERS:
            return self._integer(shape)
        if shape == BOOL:
            return self._test()
        if shape == PROBE:
            return f"make({next(self.numbers)})"
        if shape == STRING:
            converted = rng.choice([rng.randrange(3), rng.randrange(3), next(self.numbers), rng.choice(_CHARS)])
            return f'"s{rng.randrange(3)}"' if self.chance(0.3) else f"string({converted})"
        if shape == ANY:
            return f"any({self.value(self.load)})"
        if variants := variants_of(shape, self.load):
            is_last = self.fuel < -3 or (self.fuel < 0 and self.chance(0.4))
            name = next(iter(variants)) if is_last else rng.choice([*variants, *list(variants)[1:] * 3])
            return f"{shape}::{name}" + (f"({self.values(variants[name])})" if variants[name] else "")
        return self._compound(shape, self.value)

    def _compound(self, shape, operand, shortest=1):
        rng = self.rng
        if shape.kind == "tuple":
            return f"({', '.join(map(operand, shape.parts))})"
        if fields := list(fields_of(shape, self.load).items()):
            given = [one for one in rng.sample(fields, len(fields)) if one[1].kind == "array" or self.chance(0.9)]
            return f"{shape} {{ {', '.join(f'{name} = {operand(part)}' for name, part in given)} }}"
        length = shape.length or rng.randint(shortest, 3 if self.fuel > -3 else shortest)
        return f"[{', '.join(': '.join(map(operand, shape.parts)) for _ in range(length))}]"

    def values(self, shapes):
        return ", ".join(map(self.value, shapes))

    def _integer(self, shape):
        if shape == I32:
            return str(self.rng.randrange(4))
        limit = 1 << (int(shape.kind[1:]) - (shape not in UNSIGNED))
        numbers = [0, 1, 2, limit - 1, limit - 2, limit // 2, self.rng.randrange(limit), self.rng.randrange(limit)]
        return f"{shape}({'-' * (shape not in UNSIGNED and self.chance(0.5))}{self.rng.choice(numbers)})"

    def _test(self):
        rng, shape = self.rng, self.any_shape()
        if self.fuel < -3 or shape == BOOL:
            return rng.choice(["true", "false"])
        if (question := _QUESTIONS.get(shape.kind)) and self.chance(0.2):
            return f"({self.exact(shape)}).{question}()"
        if shape.kind in ("map", "set"):
            return f"({self.exact(shape)}).has({self.value(shape.parts[0])})"
        if shape.mentions("map", "set", "any") or self.chance(0.15):
            return f"({self.value(BOOL)} {rng.choice(['&&', '||'])} fuse % 2 == 0)"
        return self.comparison(of("tuple", shape, I32) if shape == PROBE else shape)

    def comparison(self, shape):
        rng = self.rng
        other = rng.choice(UNSIGNED) if shape in UNSIGNED else shape
        operator = rng.choice(["==", "!=", *["<", "<=", ">", ">="] * _is_ordered(shape)])
        return f"({self.exact(shape)} {operator} {self.exact(other)})"

    def condition(self):
        """Declares the variables that it binds."""
        if self.chance(0.5):
            return self.value(BOOL)
        subject = self.subject()
        test = f"{subject.text} is {self.pattern(subject)}"
        return f"{test} && {self.value(BOOL)}" if self.chance(0.3) else test

    def subject(self):
        """Something to match. It counts as writable if references may be bound to its parts."""

        def has_parts(shape):
            return fields_of(shape, self.load) or variants_of(shape, self.load)

        if self.chance(0.7) and (place := self.find(has_parts)):
            return place
        shape = self.any_shape()
        if not (has_parts(shape) or shape in (STRING, *INTEGERS)):
            shape = self.rng.choice([of("option", shape), of("tuple", shape, self.any_shape())])
        return Place(self.exact(shape), shape, is_writable=False)

    def pattern(self, subject, depth=0):
        """Declares the variables that it binds."""
        rng, shape = self.rng, subject.shape
        if depth and self.chance(0.5 + 0.2 * depth):
            return self.binding(subject)

        def inner(part):
            return self.pattern(subject._replace(shape=part), depth + 1)

        if variants := variants_of(shape, self.load):
            name = rng.choice([*variants, *list(variants)[1:] * 3])
            return f"{shape.kind}::{name}" + (f"({', '.join(map(inner, variants[name]))})" if variants[name] else "")
        if shape.kind == "tuple":
            return f"({', '.join(map(inner, shape.parts))})"
        if fields := list(fields_of(shape, self.load).items()):
            named = rng.sample(fields, rng.randint(1, len(fields)))
            return f"{shape} {{ {', '.join(f'{name} = {inner(part)}' for name, part in named)} }}"
        if shape in INTEGERS:
            return rng.choice(["0", "1 | 2", "1..=127"])
        return rng.choice(['"s0"', '"1" | "s1"']) if shape == STRING else self.binding(subject)

    def binding(self, subject):
        if self.chance(0.15):
            return "_"
        return self.declare(subject.shape) + "&" * (subject.is_writable and self.chance(self.theme.reference_chance))

    def arms(self, body):
        """A `match`. `body` writes what follows a `=>`, given the subject."""
        subject, arms = self.subject(), []
        for _ in range(self.rng.randint(1, 2)):
            with self.inside():
                pattern = self.pattern(subject)
                guard = f" if ({self._guard(subject)})" if self.chance(0.4) else ""
                arms.append(f"{pattern}{guard} => {body(subject)}")
        return f"match ({subject.text}) {{ {' '.join(arms)} else => {body(subject)} }}"

    def _guard(self, subject):
        if meddling := self.meddling(subject):
            return f"{{ {meddling} ({self.value(BOOL)}) }}"
        return self.condition()

    def _match(self, shape):
        return f"({self.arms(lambda _: f'{self.value(shape)};')})"

    def _block(self, shape):
        with self.inside():
            statements = self.statement() if self.chance(0.7) else ""
            if self.chance(0.6):
                statements += f" {self.declaration(shape)}"
            return f"({{ {statements} ({self.value(shape)}) }})"

    def _loop(self, shape):
        with self.inside(loop=shape):
            statements = self.declaration(self.rng.choice([shape, self.any_shape()]))
            with self.inside():
                statements += f" if ({self.condition()}) break {self.value(shape)};" if self.chance(0.5) else ""
            return f"(loop {{ {statements} break {self.value(shape)}; }})"

    def _choice(self, shape):
        with self.inside():
            first = f"if ({self.condition()}) ({self.value(shape)})"
        return f"({first} else {self.value(shape)})"

    def _call(self, shape):
        rng, other = self.rng, self.any_shape()
        match rng.randrange(6):
            case 0 if place := self.find(shape.__eq__, writable=True):
                return f"replaced[={shape}=](&{place.text}, {self.value(shape)})"
            case 1:
                return f"last[={shape}=]({self.values([shape] * rng.randint(1, 3))})"
            case 2:
                return f"second[={other}, {shape}=](value = {self.value(shape)}, _first = {self.value(other)})"
            case 3:
                fallible = rng.choice([of("option", shape), of("result", shape, other)])
                return f"({self.exact(fallible)}).unwrap_or({self.value(shape)})"
            case 4 if self.tried() == "maybe":
                return f"({self.exact(of('option', shape))})?"
        return f"second[={other}, {shape}=]({self.values([other, shape])})"

    def _part(self, shape):
        """A part of what is mostly a temporary."""
        if self.chance(0.5):
            return f"({self.exact(of('tuple', self.any_shape(), shape))}).1"
        holder = self.rng.choice([of("array", shape), Shape("fixed", (shape,), 2)])
        return f"({self.exact(holder)})[{self.index()}]"

    def _short_function(self, shape):
        other = self.any_shape()
        captures = [one._replace(is_writable=False) for one in self.variables]
        with self.inside(variables=captures, result=None, loop=None):
            function = f"fn ({self.declare(other)}: {other}) => {self.exact(shape)}"
        return f"({function})({self.value(other)})"

    def _operation(self, shape):
        if shape in INTEGERS:
            return self.arithmetic(shape)
        if shape in (TREE, LIST):
            return f"{'rotated' if shape == TREE else 'reversed'}({self.value(shape)})"
        if shape == STRING and self.chance(0.5):
            return self._format_string(jump_chance=0.3)
        if shape.kind == "array" and self.chance(0.3):
            return f"({self.exact(Shape('fixed', shape.parts, 2))}).to_array()"
        if shape == STRING or shape.kind == "array":
            if self.chance(0.5):
                return f"({self.exact(shape)} + {self.exact(shape)})"
            return f"({self.exact(shape)})[{self.span()}].to_{shape.kind}()"
        if shape.kind == "option" and (
            table := self.find(lambda one: one.kind == "map" and one.parts[1:] == shape.parts)
        ):
            return f"{table.text}.get({self.value(table.shape.parts[0])})"
        if shape.kind == "option":
            return f"({self.exact(of('result', shape.parts[0], self.any_shape()))}).to_option()"
        if shape.kind == "result":
            return (
                f"({self.exact(of('option', shape.parts[0]))}).ok_or[={shape.parts[1]}=]({self.value(shape.parts[1])})"
            )
        return None

    def _format_string(self, jump_chance):
        later = [self.hole(self.any_shape(), self.chance(jump_chance)) for _ in range(self.rng.randint(1, 2))]
        return f'f"{"/".join([self.hole(self.any_shape()), *later])}"'

    def hole(self, shape, jumps=False):
        text = self._in_hole(shape)
        if jumps and self._is_tried():
            text = f"{self.tried()}[={shape}=]({text})?"
        elif jumps and (self.result or self.loop is True):
            # A hole has no braces, so only a macro can put a statement there.
            word = self._jump_word() if self.loop is True else "return"
            text = f"or_{word}!({text}{f', {self._in_hole(self.result)}' if word == 'return' else ''})"
        specifiers = ["", ":?", ":?", ":*^12?", *[":e", ":12.2e", ":.0e"] * (shape in (F32, F64))]
        return f"{{{text}{self.rng.choice([*specifiers, *[':x', ':>9b'] * (shape in UNSIGNED)])}}}"

    def _in_hole(self, shape):
        """An expression of exactly that shape, without what a hole may not hold."""
        with self.inside(fuel=-2, result=None, loop=None):
            attempts = (self.exact(shape) for _ in range(3))
            fitting = (one for one in attempts if not re.search('["{}]|(?<!:):(?!:)', one))
            return next(fitting, f"blank[={shape}=]()")

    def span(self):
        return self.rng.choice(["{}..", "{}..", "..={}", "..1 + {}", ".."]).format(self.index())

    def arithmetic(self, shape):
        rng, other = self.rng, self.rng.choice(INTEGERS)
        match rng.randrange(6):
            case 0:
                return f"{shape}({self.value(other)})"
            case 1:
                scale = rng.choice(["1.5", "-0.5", "0.001", "1e10"])
                return f"{shape}({rng.choice(['f32', 'f64'])}({self.value(other)}) * {scale})"
            case 2:
                return f"{shape}(~{shape}({self.value(shape)}) {rng.choice(['<<', '>>'])} {self.value(other)})"
        if {shape, other} & {Shape("u64")} and not {shape, other} <= set(UNSIGNED):
            other = shape
        operator = rng.choice(["+", "-", "*", "/", "%", "%%", "&", "|", "^"])
        return f"{shape}({self.value(shape)} {operator} ({self.value(other)}{' | 1' * (operator[0] in '/%')}))"


def _is_ordered(shape):
    return all(map(_is_ordered, shape.parts)) if shape.kind == "tuple" else shape in (STRING, PROBE, *INTEGERS)
