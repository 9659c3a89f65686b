"""Random programs that mix tuples, value-giving statements, `?`, trees, reference bindings, keys and unsigned numbers.

`main` runs one function again and again, with a longer fuse each time, so each jump that it reaches is taken in turn.
"""

from collections.abc import Callable
from typing import NamedTuple

from tests.generated.listing import REMOVABLE, REPLACEABLE
from tests.generated.mixed_values import MixedValues, Place
from tests.generated.shapes import (
    ANY,
    CHAR,
    EXCUSE,
    F32,
    F64,
    I32,
    INTEGERS,
    ITEM,
    LINK,
    LIST,
    PACK,
    PRELUDE,
    PROBE,
    STRING,
    TERM,
    TREE,
    UNSIGNED,
    Shape,
    of,
    random_key,
    random_shape,
)

_MOST_ROUNDS = 16


class Theme(NamedTuple):
    """What a family has most of."""

    special: Callable
    """Writes a statement that each of its programs has."""
    loads: list
    """The types that the prelude's structs and enums may hold."""
    leaves: list
    kinds: list
    jump_chance: float = 0.08
    reference_chance: float = 0.2
    meddling_chance: float = 0.05
    """Of an attempt to change what a guard, an arm or a loop may have borrowed."""
    fault_chance: float = 0.05


class MixedGenerator(MixedValues):
    def program(self):
        rng, theme = self.rng, self.theme
        leaves = [self.load, self.load, *rng.sample(theme.leaves, 2)]
        self.shapes = [*leaves[1:3], *[random_shape(rng, leaves, theme.kinds, 2) for _ in range(2)]]
        self.fuel = -4
        lines = [*PRELUDE.splitlines(), f"type load = {self.load};"]
        lines.append(f"fn spare() -> load {{ return {self.literal(self.load)}; }}")
        given, kept, value = (self.any_shape() for _ in range(3))
        arguments = f"{self._first_value(given)}, &kept"
        setup = f"kept: {kept} = {self._first_value(kept)};"
        error = rng.choice([EXCUSE, EXCUSE, STRING, ANY])
        self.result = rng.choice([value, of("option", value), of("result", value, error), of("result", value, error)])
        lines.append(f"fn run({self.declare(given)}: {given}, {self.declare(kept)}: {kept}&) -> {self.result} {{")
        lines += [f"    {line}" for line in self._body()]
        run = f"{{ {setup} println(run({arguments}), kept); }}"
        return [
            *lines,
            "}",
            "fn main() {",
            # No jump is taken in this run. And as a second call, it keeps LLVM from optimising `run` again in `main`.
            f"    {run}",
            f"    for (round in 1..={_MOST_ROUNDS}) {{",
            "        fuse = round;",
            f"        {run}",
            "        if (fuse > 0) break;",
            "    }",
            "    println();",
            "    println(alive);",
            "}",
        ]

    def _first_value(self, shape):
        self.fuel = 0
        return self.literal(shape)

    def _body(self):
        for _ in range(self.rng.randint(1, 2)):
            self.fuel, shape = 2, self.any_shape()
            declaration = self.declaration(shape)
            yield f"{declaration}{REPLACEABLE}{self.variables[-1].text}: {shape};"
        forms = [self.half_built, lambda: self.theme.special(self), self.statement, self.statement]
        for form in self.rng.sample(forms, len(forms)):
            self.fuel = self.rng.randint(2, 6)
            yield form() + REMOVABLE
        # The others are never read again, so they may be moved.
        yield f"println({', '.join(one.text for one in self.variables if self.chance(0.5))});"
        self.fuel = 1
        yield f"return {self.value(self.result)};{REPLACEABLE}nothing: {self.result}; return nothing;"

    def declaration(self, shape):
        if self.chance(0.5):
            value = self.exact(shape)
            return f"{self.declare(shape)} := {value};"
        value = self.value(shape)
        return f"{self.declare(shape)}: {shape} = {value};"

    def statement(self):
        """One that declares nothing for those after it."""
        self.fuel -= 1
        forms = [self._assignment, self._assignment, self._tuple_assignment, self._change, self._show]
        forms += [self._format, self._comparison] if self.chance(0.5) else []
        if self.fuel > 0:
            forms += [self._destructuring, self._match_statement, self._if, self._for, self._for, self._while]
        with self.inside():
            return self.rng.choice(forms)() or self._show()

    def meddling(self, subject):
        """Sometimes a statement that changes the subject, a part of it or the variable that holds it."""
        if not (subject.is_writable and self.chance(self.theme.meddling_chance)):
            return ""
        name = subject.text.replace("[", ".").partition(".")[0]
        with self.inside(variables=[one for one in self.variables if one.text == name], fuel=-1):
            return self.rng.choice([self._assignment, self._change])() or ""

    def _body_of(self, subject=None):
        """Its end looks at the latest variables, which are the bindings."""
        with self.inside():
            statements = [self.meddling(subject) if subject else "", self.statement()]
            if (self.result or self.loop) and self.chance(self.theme.jump_chance):
                statements.append(f"if (now()) {self.jump()}")
            shown = [one.text for one in self.variables[-2:] if self.chance(0.6)]
            return f"{{ {' '.join(statements)} print({', '.join(shown)}); }}"

    def _show(self):
        return f"println({', '.join(self.exact(self.any_shape()) for _ in range(self.rng.randint(1, 2)))});"

    def _format(self):
        shape = self.rng.choice([self.any_shape(), self.any_shape(), F32, F64, of("tuple", CHAR, STRING)])
        return f'println(f"{self.hole(shape)}");'

    def _comparison(self):
        shape = self.rng.choice([ITEM, PACK, LINK, of("tuple", self.rng.choice(UNSIGNED), STRING, PROBE)])
        return f"println({self.comparison(shape)});"

    def regrow(self):
        """Values that are made of what they replace, which is then moved."""
        shape = self.rng.choice([LIST, TREE, LINK])
        with self.inside(fuel=0):
            declaration, name = self.declaration(shape), self.variables[-1].text
            with self.inside(loop=True, fuel=1):
                load = self.value(self.load)
                grown = {
                    LIST: [f"list::cell({load}, {name})"],
                    TREE: [
                        f"tree::node({name}, {load}, {self.value(TREE)})",
                        f"tree::node(tree::leaf, {load}, {name})",
                    ],
                    LINK: [f"link {{ next = option::some({name}), value = {load} }}"],
                }
                body = f"{name} = {self.rng.choice(grown[shape])}; {self.statement()}"
            return f"{{ {declaration} for (_ in 0..3) {{ {body} }} println({name}); }}"

    def in_place(self):
        """A loop or a pattern over a new variable, which references can therefore name."""
        part = self.any_shape()
        shape = self.rng.choice([of("array", part), Shape("fixed", (part,), 2), of("map", STRING, part), LIST, TREE])
        with self.inside(fuel=0):
            value = self.literal(shape)
            name = self.declare(shape)
            self.fuel, subject = 1, self.variables[-1]
            if shape.parts:
                statement = self._for_each(subject)
            else:
                statement = f"if ({name} is {self.pattern(subject)}) {self._body_of(subject)}"
            return f"{{ {name}: {shape} = {value}; {statement} println({name}); }}"

    def numbers_and_texts(self):
        self.fuel = 2
        sums = ", ".join(self.arithmetic(self.rng.choice(UNSIGNED)) for _ in range(3))
        return f"{{ println({sums}); {self._format()} }}"

    def half_built(self):
        """A loop around a value from which any kind of jump may leave."""
        rng, part, key = self.rng, self.any_shape(), random_key(self.rng)
        sequences = [of("array", part), Shape("fixed", (part,), 3), of("set", key), of("map", key, part)]
        shape = rng.choice([of("tuple", part, self.load, STRING), PACK, TREE, STRING, LIST, *sequences])
        with self.inside(loop=True, fuel=0):
            value = self.interrupted(shape)
            if self.chance(0.5) and (target := self.find(shape.__eq__, writable=True)):
                statement = f"{target.text} = {value};"
            else:
                name = self.declare(shape)
                statement = f"{name}: {shape} = {value}; println({name});"
        return f"for (_ in 0..2) {{ {statement} }}"

    def _target(self):
        return self.find(lambda _: True, writable=True)

    def _assignment(self):
        if not (target := self._target()):
            return None
        if target.shape in INTEGERS and self.chance(0.5):
            return f"{target.text} {self.rng.choice(['+', '-', '*', '^', '>>'])}= {self.value(target.shape)};"
        # The value is often made from the very place that it replaces.
        self.variables += [target] * 2 * ("[" not in target.text)
        value = self.rng.choice([self.value, self.literal])(target.shape)
        return f"{target.text} = {value};"

    def _tuple_assignment(self):
        targets = [self._target() for _ in range(self.rng.randint(2, 3))]
        if None in targets:
            return None
        if self.chance(0.3) and (other := self.find(targets[0].shape.__eq__, writable=True)):
            return f"({targets[0].text}, {other.text}) = ({other.text}, {targets[0].text});"
        value = self.exact(of("tuple", *[one.shape for one in targets]))
        return f"({', '.join(one.text if self.chance(0.85) else '_' for one in targets)}) = {value};"

    def _change(self):
        rng = self.rng
        if not (place := self.find(lambda shape: shape.kind in ("array", "map", "set", "string"), writable=True)):
            return self._assignment()
        text, shape, _ = place
        if shape == STRING:
            return f"{text} += {self.value(shape)};"
        if shape.kind != "array" and self.chance(0.15):
            return (
                f"{{ print({text}.len(), {text}.{'keys' if shape.kind == 'map' else 'to_array'}()); {text}.clear(); }}"
            )
        first = self.value(shape.parts[0])
        if shape.kind == "set":
            return rng.choice(
                [f"print({text}.add({first}));", f"print({text}.add({first}));", f"{text}.remove({first});"]
            )
        if shape.kind == "map":
            return (
                f"{text}[{first}] = {self.value(shape.parts[1])};" if self.chance(0.7) else f"{text}.remove({first});"
            )
        if self.chance(0.4):
            return f"{text}[{self.span()}] = same[={shape}=]([{first}]);"
        return f"{text}.push_back({first});" if self.chance(0.6) else f"{text}.insert({self.index()}, {first});"

    def _names(self, subject):
        """What a `:=` or a `for` can declare for it."""
        if subject.shape.kind == "tuple" and self.chance(0.6):
            return self._part_names(subject)
        return self.binding(subject)

    def _part_names(self, subject):
        return f"({', '.join(self._names(subject._replace(shape=part)) for part in subject.shape.parts)})"

    def _destructuring(self):
        place = self.chance(0.5) and self.find(lambda shape: shape.kind == "tuple")
        shape = place.shape if place else of("tuple", self.any_shape(), self.any_shape())
        value = place.text if place else self.exact(shape)
        return f"{{ {self._part_names(Place(value, shape, is_writable=False))} := {value}; {self._body_of()} }}"

    def _match_statement(self):
        return self.arms(lambda subject: self._body_of(subject) if self.chance(0.7) else self.statement())

    def _if(self):
        if self.chance(0.4):
            return f"if ({self.condition()}) {self._body_of()}"
        subject = self.subject()
        return f"if ({subject.text} is {self.pattern(subject)}) {self._body_of(subject)}"

    def _while(self):
        rounds = f"n{next(self.numbers)}"
        head = f"while ({rounds} < 2 && {self.condition()})" if self.chance(0.6) else "loop"
        with self.inside(loop=True):
            return f"{{ {rounds} := 0; {head} {{ {rounds} += 1; if ({rounds} > 2) break; {self._body_of()} }} }}"

    def _count(self):
        """Up to the largest number of an unsigned type, past which a counter would wrap."""
        shape = self.rng.choice(UNSIGNED)
        top = (1 << int(shape.kind[1:])) - 1
        head = f"{self.declare(shape, is_writable=False)} in {top - 1}{self.rng.choice(['..', '..='])}{shape}({top})"
        with self.inside(loop=True):
            return f"for ({head}) {self._body_of()}"

    def _for(self):
        if self.chance(0.15):
            return self._count()
        subject = self.chance(0.8) and self.find(lambda shape: shape.kind in ("array", "fixed", "map", "set"))
        if not subject:
            shape = of("array", self.any_shape())
            subject = Place(self.exact(shape), shape, is_writable=False)
        return self._for_each(subject)

    def _for_each(self, subject):
        text, shape, is_writable = subject
        text += f"[{self.span()}]" if shape.kind == "array" and is_writable and self.chance(0.3) else ""
        names = []
        if shape.kind == "map" or (shape.kind != "set" and self.chance(0.5)):
            names.append(self.declare(shape.parts[0] if shape.kind == "map" else Shape("i64"), is_writable=False))
        names.append(self._names(Place(text, shape.parts[-1], is_writable and shape.kind != "set")))
        with self.inside(loop=True):
            return f"for ({', '.join(names)} in {text}) {self._body_of(subject)}"


_HOOKLESS = [STRING, STRING, of("array", I32)]
_HOLDERS = ["tuple", "tuple", "option", "result", "array", "fixed", "map"]
THEMES = {
    "jumps": Theme(MixedGenerator.half_built, [PROBE], [PACK, LIST, TERM, STRING], _HOLDERS, jump_chance=0.25),
    "moves": Theme(
        MixedGenerator.regrow,
        _HOOKLESS,
        [LIST, LIST, TREE, TREE, LINK, TERM, PACK],
        ["tuple", "tuple", "option", "array"],
    ),
    "borrows": Theme(
        MixedGenerator.in_place, [PROBE, *_HOOKLESS[1:]], [PACK, LIST, TREE, LINK, TERM], _HOLDERS, 0.08, 0.7, 0.3, 0.5
    ),
    "keys": Theme(
        MixedGenerator.numbers_and_texts,
        [PROBE, STRING],
        [*UNSIGNED, ITEM, ITEM, F32, F64],
        ["map", "map", "set", "set", "fixed", "tuple"],
    ),
}
