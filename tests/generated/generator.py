"""Random well-typed programs that stress ownership: aliased globals, references, views, early exits and closures.

`python -m tests.generated.generator SEED` prints one.
"""

import random
import sys
from contextlib import contextmanager
from itertools import count

from tests.generated.expressions import (
    ELEMENT,
    NUMBERS,
    OWNER,
    PRELUDE,
    TYPES,
    VIEW,
    Expressions,
    Function,
    Variable,
)
from tests.generated.interpreter import interpret
from xero_core.source import Source
from xero_core.workspace import Workspace

FILE = "untitled:main"
REMOVABLE = "  # removable"


def generate(seed):
    """A program and its outcome. Statements that fault are taken out, apart from one in a few programs."""
    rng = random.Random(seed)
    while True:
        lines = Generator(rng).program()
        for _ in range(12):
            text = "\n".join(lines) + "\n"
            try:
                outcome = interpret(checked_module(text), budget=30_000)
            except TimeoutError:
                break
            if outcome.fault is None or rng.random() < 0.05:
                return text, outcome
            if not lines[outcome.fault[0] - 1].endswith(REMOVABLE):
                break
            lines[outcome.fault[0] - 1] = ""


def checked_module(text):
    workspace = Workspace()
    workspace.open(Source(FILE, text))
    errors = [f"{one.message}: {one.span.text}" for one in workspace.check(FILE)[FILE] if one.is_error]
    assert not errors, f"{errors}\n{text}"
    return workspace.module(FILE)


class Generator(Expressions):
    def __init__(self, rng):
        super().__init__(rng)
        self.lines = PRELUDE.splitlines()
        self.numbers = count()
        self.indent = self.global_count = 0
        self.result = None
        self.is_in_loop = False

    def program(self):
        self.lines += ["struct audit { fn @release() { println(); println(alive, copies); } }", "_audit: audit;"]
        size = self.rng.choice([1, 1, 1, 1, 2, 2, 4])
        for type in self.rng.sample(TYPES, 2 + size):
            self._declare(type)
        self.global_count = len(self.variables)
        for _ in range(self.rng.randint(size, size + 1)):
            self._function(statements=4)
        self._view_function()
        with self._block("fn main()"):
            self._statements(3 + 2 * size, 2)
            self._line(f"println({', '.join(variable.name for variable in self.variables)});", REMOVABLE)
        return self.lines

    def _line(self, text, note=""):
        self.lines.append("    " * self.indent + text + note)

    def _name(self, prefix):
        return f"{prefix}{next(self.numbers)}"

    @contextmanager
    def _block(self, head, variables=(), end="}"):
        outer = self.variables, self.functions
        self.variables, self.functions = [*self.variables, *variables], list(self.functions)
        self._line(f"{head} {{".lstrip())
        self.indent += 1
        yield
        self.indent -= 1
        self._line(end)
        self.variables, self.functions = outer

    def _function(self, statements, is_literal=False):
        rng = self.rng
        kinds = [
            rng.choice([one, one, f"{one}&", VIEW.get(one, one)]) for one in rng.choices(TYPES, k=rng.randint(0, 3))
        ]
        function = Function(self._name("f"), kinds, rng.choice([None, "i32", "i32", *TYPES]))
        parameters = [Variable(self._name("p"), kind.rstrip("&")) for kind in kinds]
        header = f"({', '.join(f'{one.name}: {kind}' for one, kind in zip(parameters, kinds, strict=True))})"
        header += f" -> {function.result}" if function.result else ""
        outer = self.variables, self.result, self.is_in_loop
        captures = [variable._replace(is_writable=False) for variable in self.variables[self.global_count :]]
        self.variables = self.variables[: self.global_count] + captures
        self.result, self.is_in_loop = function.result or "", False
        head = f"{function.name}: function = fn {header}" if is_literal else f"fn {function.name}{header}"
        with self._block(head, parameters, "};" if is_literal else "}"):
            self._statements(rng.randint(1, statements), 1)
            self._line(self._return())
        self.variables, self.result, self.is_in_loop = outer
        self.functions.append(function)

    def _view_function(self):
        owner = self.rng.choice(list(VIEW))
        name = self._name("f")
        self._line(f"fn {name}(owner: {owner}&) -> {VIEW[owner]} {{ return owner[0..owner.len()]; }}")
        self.functions.append(Function(name, [f"{owner}&"], VIEW[owner]))

    def _statements(self, how_many, depth):
        simple = [self._declare, self._bind, self._assign, self._assign, self._resize, self._write_view]
        simple += [self._print, self._print, self._call, self._call]
        nested = [self._branch, self._loop, self._match, self._closure, self._scope]
        for _ in range(how_many):
            if depth > 0 and self.rng.random() < 0.3:
                self.rng.choice(nested)(depth - 1)
            elif text := self.rng.choice(simple)():
                self._line(text, REMOVABLE)

    def _declare(self, type=None):
        variable = Variable(self._name("v"), type or self.rng.choice(TYPES))
        self._line(f"{variable.name}: {variable.type} = {self.value(variable.type, 2)};")
        self.variables.append(variable)

    def _bind(self):
        type = self.rng.choice([*TYPES, *OWNER, *OWNER])
        if source := self.view(type, 1) if type in OWNER else self.place(type, 1):
            self.variables.append(Variable(self._name("r"), type))
            self._line(f"{self.variables[-1].name}: {type}{'' if type in OWNER else '&'} = {source};")

    def _assign(self):
        type = self.rng.choice(TYPES)
        place = self.place(type, 2)
        can_add = type in ELEMENT or type in ("i32", "i64", "f64", "point")
        if place and type == "probe" and self.rng.random() < 0.2:
            return f"{place}.@release();"
        return place and f"{place} {self.rng.choice(['=', '+=']) if can_add else '='} {self.value(type, 2)};"

    def _resize(self):
        type = self.rng.choice([one for one in ELEMENT if one != "string"])
        place, element = self.place(type, 2), self.value(ELEMENT[type], 2)
        growth = [f"push_back({element})", f"push_back({element})", f"push_front({element})", f"insert(1, {element})"]
        return place and f"{place}.{self.rng.choice([*growth, 'pop_back()', 'pop_front()', 'remove(1)'])};"

    def _write_view(self):
        owner = self.rng.choice(list(VIEW))
        view = (self.rng.random() < 0.3 and self.place(VIEW[owner], 0)) or self.slice(owner, 1)
        return view and f"{view} = {self.value(self.rng.choice([owner, ELEMENT[owner]]), 2)};"

    def _print(self):
        values = [self.value(type, 2) for type in self.rng.choices(TYPES, k=self.rng.randint(1, 3))]
        if self.rng.random() < 0.3 and (view := self.view(self.rng.choice(list(OWNER)), 1, writable=False)):
            values.insert(0, view)
        return f"println({', '.join(values)});"

    def _call(self):
        result = self.rng.choice(self.functions).result if self.functions else None
        call = self.call(result, 2)
        return call and (f"println({call});" if result and self.rng.random() < 0.7 else f"{call};")

    def _return(self):
        return f"return {self.value(self.result, 2)};" if self.result else "return;"

    def _body(self, head, depth, variables=()):
        with self._block(head, variables):
            self._statements(self.rng.randint(1, 3), depth)
            exits = [self._return()] * (self.result is not None) + ["break;", "continue;"] * self.is_in_loop
            if exits and self.rng.random() < 0.4:
                self._line(f"if ({self.value('bool', 1)}) {self.rng.choice(exits)}", REMOVABLE)
                self._statements(1, 0)

    def _scope(self, depth):
        self._body("", depth)

    def _branch(self, depth):
        self._body(f"if ({self.value('bool', 2)})", depth)
        if self.rng.random() < 0.5:
            self._body("else", depth)

    def _loop(self, depth):
        was_in_loop, self.is_in_loop = self.is_in_loop, True
        name, owner = self._name("i"), self.rng.choice([NUMBERS, *ELEMENT])
        roll = self.rng.random()
        if roll < 0.3:
            self._body(f"for ({name} in 0..{self.rng.randint(1, 3)})", depth, [Variable(name, "i32", False)])
        else:
            subject = (roll < 0.5 and owner in VIEW and self.view(VIEW[owner], 1, False)) or self.value(owner, 1)
            self._body(f"for ({name} in {subject})", depth, [Variable(name, ELEMENT[owner], roll > 0.8)])
        self.is_in_loop = was_in_loop

    def _match(self, depth):
        subject, pattern = self.rng.choice(
            [("bool", "true"), ("box", "box { at = point { x = 0 } }"), ("probe", "probe { id = 1 }")]
        )
        with self._block(f"match ({self.value(subject, 1)})"):
            self._body(f"{pattern} =>", depth)
            self._body("_ =>", depth)

    def _closure(self, _depth):
        self._function(statements=2, is_literal=self.rng.random() < 0.6)


if __name__ == "__main__":
    print(generate(int(sys.argv[1]))[0])
