"""The forms of expression beyond the core: choices, bits, format strings, generics, payloads, maps and traits.

Each has exactly the type that was asked for, so that it can stand where a type is inferred.
"""

import re

from tests.generated.patterns import SUBJECTS, pattern
from tests.generated.vocabulary import CONTENTS, INTEGERS, KEYS, MAPS, OPTIONS, PAIR, VARIANTS

_ALIGNMENTS = ["", "", "<6", "*^9", "é>4", "12"]


class ExtendedForms:
    def __init__(self, source):
        self.source = source
        self.rng = source.rng

    def literals(self, type, depth):
        """Nothing for a type of the core."""
        rng = self.rng

        def part(of):
            return self.source.value(of, depth - 1)

        def variant():
            name, payloads = rng.choice([one for one in VARIANTS[type].items() for _ in range(1 + 3 * len(one[1]))])
            if not payloads:
                return f"{type}::{name}"
            return f"{rng.choice([type, type.partition('[')[0]])}::{name}({', '.join(map(part, payloads))})"

        if type in ("i8", "i16"):
            return [lambda: f"{type}({rng.choice([0, 1, -1, 7, 100, 127, -128, 32767, -32768])})"]
        if type in VARIANTS:
            return [variant]
        if type in MAPS:
            key, value = MAPS[type]
            return [lambda: f"table({', '.join(rng.sample(KEYS[key][:2], 2))}, {part(value)}, {part(value)})"]
        if type in CONTENTS:
            return [lambda: f"{rng.choice([type, f'same[={type}=]'])}({part(rng.choice(CONTENTS[type]))})"]
        if type == "step":
            return [lambda: "same[=step=](doubled)", lambda: f"adding({part('probe')})"]
        return []

    def operations(self, type, depth):
        rng, source = self.rng, self.source

        def of(operand):
            return source.value(operand, depth)

        forms = [
            lambda: self._choice(type, depth),
            lambda: f"either!({of('bool')}, {of(type)}, {of(type)})",
            lambda: f"{rng.choice(['same', f'same[={type}=]'])}({of(type)})",
            lambda: f"last({', '.join(of(type) for _ in range(rng.randint(1, 2)))})",
            lambda: f"replaced(&{place}, {of(type)})" if (place := source.place(type, depth)) else of(type),
        ]
        forms = rng.sample(forms, 2)
        if (option := f"option[={type}=]") in OPTIONS:
            forms += [lambda: f"{of(option)}.unwrap_or({of(type)})", lambda: f"{of(option)}.unwrap()"]
        for table, (key, value) in MAPS.items():
            methods = {f"option[={value}=]": f"get({self.key(key)})", f"array[={value}=]": "values()"}
            methods |= {f"array[={key}=]": "keys()", "bool": f"has({self.key(key)})"}
            if table in source.types and type in methods:
                forms.append(lambda table=table, method=methods[type]: f"{of(table)}.{method}")
        if type in INTEGERS:
            forms += self._bits(type, of)
        return forms + self._particular(type, depth, of)

    def key(self, type):
        return self.rng.choices(KEYS[type], [5, 5, 1])[0]

    def condition(self, depth):
        """Its text, and the variables that it binds."""
        source, bound = self.source, []
        outer = source.variables
        operands = []
        for _ in range(self.rng.choice([1, 1, 2, 3])):
            source.variables = [*outer, *bound]
            if operands and self.rng.random() < 0.6:
                operands.append(source.value("bool", depth))
            else:
                type = self.subject_type()
                operands.append(f"{source.value(type, depth)} is {self.pattern(type, bound)}")
        source.variables = outer
        return " && ".join(operands), bound

    def subject_type(self):
        return self.rng.choice([one for one in SUBJECTS if one in self.source.types] + ["token"])

    def pattern(self, type, bound):
        def bind(of):
            bound.append(self.source.new_variable("b", of))
            return bound[-1].name

        return pattern(self.rng, type, bind)

    def _choice(self, type, depth):
        source, text = self.source, ""
        for keyword in ["if", "elif"][: self.rng.choice([1, 1, 2])]:
            test, bound = self.condition(depth) if self.rng.random() < 0.4 else (source.value("bool", depth), [])
            outer, source.variables = source.variables, [*source.variables, *bound]
            text += f"{keyword} ({test}) {source.value(type, depth)} "
            source.variables = outer
        return f"({text}else {source.value(type, depth)})"

    def _bits(self, type, of):
        rng = self.rng
        narrower = rng.choice(INTEGERS[: INTEGERS.index(type) + 1])
        return [
            lambda: f"({of(type)} {rng.choice('&|^+-*')} {type}({of(narrower)}))",
            lambda: f"({type}({of(type)}) {rng.choice(['<<', '>>'])} {of(rng.choice(INTEGERS))})",
            lambda: rng.choice([f"(~{of(type)})", f"twice!({of(type)})", f"{type}({of(rng.choice(INTEGERS))})"]),
        ]

    def _particular(self, type, depth, of):
        rng, source = self.rng, self.source

        def any_value():
            return of(rng.choice(source.types))

        def test():
            subject = self.subject_type()
            return f"({of(subject)} is {self._test(subject)})"

        def equality():
            operand = rng.choice(["option[=probe=]", "option[=i32=]", "array[=option[=probe=]=]"])
            return f"({of(operand)} {rng.choice(['==', '!='])} {of(operand)})"

        def receiver(of_type):
            return source.place(of_type, depth) or f"same({of(of_type)})"

        return {
            "i32": [
                lambda: f"{receiver('movable')}.shift({of('i32')})",
                lambda: f"nudged({rng.choice(['', f'by = {of(type)}, item = '])}{of(rng.choice(CONTENTS['movable']))})",
                lambda: f"{of('step')}({of('i32')})",
                lambda: f"i32({of('char')})",
            ],
            "bool": [test, equality, lambda: f"{of(rng.choice(list(OPTIONS)))}.is_some()"],
            "char": [lambda: f"char(97 + ({of('i32')} & 3))"],
            "string": [
                lambda: f'f"{"".join(self._hole(depth) for _ in range(rng.randint(1, 3)))}{{{{é"',
                lambda: f'f"<{self._hole(depth)}>"',
                lambda: f'(string({any_value()}) + "..")',
                lambda: f"type({of(rng.choice(list(CONTENTS)))})",
            ],
            "probe": [lambda: f"{receiver(PAIR)}.exchange({of('probe')})"],
            PAIR: [lambda: f"{rng.choice([PAIR, 'pair'])}::of({of('probe')}, {of('string')})"],
        }.get(type, [])

    def _test(self, type):
        return pattern(self.rng, type, lambda _: "_")

    def _hole(self, depth):
        type = self.rng.choice(self.source.types)
        value = self.source.value(type, depth)
        if re.search(r'["{}]|(?<!:):(?!:)', value):
            return "\\t"
        special = ["x", "08b", "+^7x", "05"] if type in INTEGERS else [".2", "09.0"] if type == "f64" else []
        specifier = self.rng.choice(_ALIGNMENTS + special)
        return f"{{{value}:{specifier}}}" if specifier else f"{{{value}}}"
