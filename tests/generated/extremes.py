"""Random loops whose counters, bounds, steps and indices are converted, and lie where their types wrap or round.

Each loop is called with several starts and bounds, which are aimed so that it would end after a few rounds.
"""

from collections.abc import Callable
from typing import NamedTuple

from tests.generated.listing import REMOVABLE, Listing
from xero_core.sema.constants.arithmetic import to_number
from xero_core.sema.model import types

_PRELUDE = """\
status: i64 = 0;
fn row(length: i32) -> array[=i64=] {
    made: array[=i64=];
    for (i in 0..length) made.push_back(i * i + 1);
    return made;
}
fn low(n: i64) -> i32 { return i32(n); }
"""
_TYPES = {one.name: one for one in (types.I8, types.I16, types.I32, types.I64, types.F32, types.F64)}
_INTEGERS = ["i8", "i16", "i32", "i64"]
_EDGES = {
    "i8": [2**7, -(2**7), 2**8],
    "i16": [2**15, -(2**15), 2**16],
    "i32": [2**31, -(2**31), 2**32, -(2**32), 3 * 2**31],
    "i64": [2**63, -(2**63), 2**62],
    "f32": [2**24, -(2**24), 2**31],
    "f64": [2**53, -(2**53), 2**63],
    "char": [0, 0xD800, 0xE000, 0x110000, 2**32 + 65],
}
"""Where each type wraps or starts to round, first in the two directions."""
_LARGE_STEPS = [2**6, 2**14, 2**28, 2**29 - 1, 2**29, 2**30, 2**31 - 1, 2**31, 2**32, 2**32 + 1, 2**60, 2**63 - 1]


class Term(NamedTuple):
    """An expression in one variable."""

    text: str
    type: str
    compute: Callable
    passed: tuple
    """The types that its value goes through."""


def _fitted(value, type):
    return to_number(value, _TYPES[type])


def _literal(value, type):
    value = _fitted(value, type)
    return str(value) if type == "i32" else f"{type}({value!r})"


def _converted(term, type, function=None):
    return Term(
        f"{function or type}({term.text})", type, lambda x: _fitted(term.compute(x), type), (*term.passed, type)
    )


class ExtremesGenerator(Listing):
    def __init__(self, rng):
        super().__init__(_PRELUDE)
        self.rng = rng
        self.is_silent = rng.random() < 0.1
        self.is_countable = False
        """Whether this loop keeps to the types and statements with which the optimiser counts its rounds ahead."""
        self.numbers = []

    def program(self):
        calls = [call for number in range(4) for call in self._kernel(f"kernel{number}")]
        with self.braces("fn note(result: i64, a: array[=i64=]&, made: array[=i64=]&)"):
            self.line("status = status * 31 + result + a[0] + made.len();")
            self.line("println(result, a, made);" * (not self.is_silent))
            self.line("a = row(16); made.clear();")
        with self.braces("fn main() -> i32"):
            self.line("a := row(16); made: array[=i64=];")
            for call in self.rng.sample(calls, len(calls)):
                self.line(f"note({call}, &a, &made);", REMOVABLE)
            self.line("return i32(status %% 251);")
        return self.lines

    def _kernel(self, name):
        """Gives its calls."""
        rng = self.rng
        self.is_countable = rng.random() < 0.6
        self.numbers = ["i32", "i64"] if self.is_countable else [*_TYPES, "i32", "i64"]
        type, direction, is_range = rng.choice(self.numbers), rng.choice([1, -1]), rng.random() < 0.3
        seen = self._term("start" if is_range else "c", type, rng.choice([0, 1, 1] if is_range else [0, 1, 1, 1, 1, 2]))
        bound = self._term("bound", seen.type if rng.random() < 0.8 else rng.choice(self.numbers), 0)
        bound = bound if bound.type == seen.type or rng.random() < 0.3 else _converted(bound, seen.type)
        step_type = seen.type if is_range else type
        fixed_step = self._step(direction, step_type) if rng.random() < 0.75 else None
        step = _literal(fixed_step, step_type) if fixed_step else "step"
        parameters = [f"start: {type}", f"bound: {bound.passed[0]}", f"step: {step_type}"]
        cases = []
        for _ in range(rng.choice([1, 8, 8, 8, 8])):
            stride = fixed_step or self._step(direction * rng.choice([1, 1, 1, 1, 1, -1, 0]), step_type)
            start, end = self._aim(seen, bound.passed[0], stride)
            cases.append([_literal(start, type), _literal(end, bound.passed[0]), _literal(stride, step_type)])
        is_general = len(cases) > 1
        taken = ["a: array[=i64=]&", "made: array[=i64=]&", *parameters * is_general]
        with self.braces(f"fn {name}({', '.join(taken)}) -> i64"):
            if not is_general:
                self.line(" ".join(f"{one} = {value};" for one, value in zip(parameters, cases[0], strict=True)))
            self.line("sum: i64 = 0; k := 0;")
            if is_range:
                self._range_loop(seen, bound, step, direction)
            else:
                self._while_loop(seen, bound, step, direction)
            self.line("return sum * 64 + k;")
        return [f"{name}(&a, &made{''.join(f', {value}' for value in case if is_general)})" for case in cases]

    def _term(self, name, type, conversions):
        term = Term(name, type, lambda x: x, (type,))
        for _ in range(conversions):
            term = self._shifted(term) if self.rng.random() < 0.12 else term
            type = self.rng.choice([one for one in self.numbers if one != term.type])
            is_called = (term.type, type) == ("i64", "i32") and self.rng.random() < 0.2
            term = _converted(term, type, "low" * is_called)
        return self._shifted(term) if conversions and self.rng.random() < 0.12 else term

    def _shifted(self, term):
        rng, type = self.rng, term.type
        offset = _fitted(rng.choice([1, -1, 5, rng.choice(_EDGES[type]) - 1]), type)
        factor = _fitted(rng.choice([2, 3, 2**16 + 1, 2**32 + 1]), type)
        text, compute = rng.choice(
            [
                (f"({term.text} + {_literal(offset, type)})", lambda x: x + offset),
                (f"({term.text} - {_literal(offset, type)})", lambda x: x - offset),
                (f"({term.text} * {_literal(factor, type)})", lambda x: x * factor),
            ]
        )
        return term._replace(text=text, compute=lambda x: _fitted(compute(term.compute(x)), type))

    def _step(self, direction, type):
        fitting = [step for step in _LARGE_STEPS if _fitted(step, type) in (step, -step)]
        return _fitted(direction * self.rng.choice([1] * 6 + [2, 3, self.rng.choice(fitting)]), type)

    def _aim(self, seen, bound_type, step):
        """A start and a bound, with the edge of a type near them or between them."""
        rng, type = self.rng, seen.passed[0]
        edges = [edge for passed in (*seen.passed, bound_type) for edge in _EDGES[passed]]
        reachable = [edge for edge in edges if edge in (_fitted(edge - 1, type) + 1, _fitted(edge, type))]
        narrowest = min(seen.passed, key=lambda one: _EDGES[one][0])
        others = [0, 0, *_EDGES["char"] * (not self.is_countable)]
        edge = rng.choice(rng.choices([_EDGES[narrowest][:2], reachable, others], [6, 3, 1])[0])
        rounds = rng.randint(0, 14)
        start = _fitted(edge - step * rng.randint(-1, rounds + 2) + rng.choice([0, 0, -1]), type)
        end = seen.compute(_fitted(start + step * rounds, type))
        if rng.random() < 0.2 and seen.type in _INTEGERS:
            limits = _TYPES[seen.type]
            end = limits.maximum - rng.choice([0, 0, 1, 3]) if step > 0 else limits.minimum + rng.choice([0, 0, 1, 3])
        if rng.random() < 0.1:
            end += rng.choice([2**8, 2**32, -(2**32)])
        return start, end

    def _range_loop(self, start, bound, step, direction):
        span = f"{start.text}..{f'{step}..' * (step not in ('1', 'i64(1)'))}{self.rng.choice(['', '='])}{bound.text}"
        if self.rng.random() < 0.15:
            self.line(f"span := {span};")
            span = "span"
        self.line(f"first := {start.text};")
        with self.braces(f"for (c in {span})"):
            self._body(Term("c", start.type, lambda x: x, (start.type,)), direction)

    def _while_loop(self, seen, bound, step, direction):
        rng, type = self.rng, seen.passed[0]
        left, right = seen.text, bound.text
        if seen.type in _INTEGERS and bound.type in _INTEGERS and rng.random() < 0.15 * (not self.is_countable):
            left, right = f"char({left})", f"char({right})"
        operator = rng.choice(["<"] * 6 + ["<="] * 3 + ["!="])
        low, high = (left, right)[::direction]
        test = rng.choice([f"{low} {operator} {high}", f"{high} {operator.replace('<', '>')} {low}"])
        other = rng.choice(self.numbers)
        advances = [f"c += {step};"] * 8 + [f"c -= -({step});", f"c = {step} + c;"]
        advances += [f"c = {type}({other}(c) + {other}({step}));"]
        advance = rng.choice(advances) + f" bound -= {_literal(direction, bound.passed[0])};" * (rng.random() < 0.08)
        self.line("c := start; first := start;")
        with self.braces(f"while ({test})"):
            steps = [lambda: self._body(seen, direction), lambda: self.line(advance)]
            for write in steps[:: -1 if rng.random() < 0.15 else 1]:
                write()
        self.line("sum += i64(c);")

    def _body(self, seen, direction):
        rng = self.rng
        for _ in range(rng.randint(1, 2)):
            element = f"a[{self._index(seen, direction)}]"
            value = rng.choice([seen.text, self._term("c", seen.passed[0], 1).text])
            forms = [f"{element} += 1;", f"sum = sum * 3 + {element};", f"{element} += i64({value});"] * 2
            forms += [f"made.push_back(i64({value}));", f"if (k != 3) sum += {element};"]
            forms += [f"{{ n: i32 = a.len() + i32({value}); sum += n; }}"]
            forms += [f"if ({element} > 90) break;"] * (not self.is_countable)
            self.line(rng.choice(forms))
        self.line("k += 1;")

    def _index(self, seen, direction):
        rng = self.rng
        one, other = rng.choices([one for one in self.numbers if one in _INTEGERS], k=2)
        high, low = ("c", "first")[::direction]
        forms = ["0", "1", "k", f"{one}(k)", f"{one}({high} - {low})", f"{one}({high}) - {one}({low})"] * 3
        forms += [f"{one}({other}({high})) - {one}({other}({low}))", f"{one}({other}({high})) - {one}({low})"]
        forms += [f"{one}({seen.text}) %% 16", f"{one}(c) & 15", f"{one}(c)", f"15 - {one}({high} - {low})"]
        forms += [f"i32(i64(k) * {2**32 + 1})", f"k * {rng.choice([2**30, -(2**31), 2**28])} * 16 + k"]
        return rng.choice(forms)
