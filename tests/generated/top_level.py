"""Random programs whose top-level code runs in any order.

Functions, defaults, macros and `@release`s use top-level variables before their declarations and after their release.
"""

from contextlib import contextmanager

from tests.generated.expressions import Function, Variable
from tests.generated.listing import REMOVABLE, REPLACEABLE
from tests.generated.statements import OwnershipGenerator
from tests.generated.vocabulary import NUMBERS

_SCALARS = ["i8", "i16", "i32", "i32", "i64", "f32", "f64", "bool", "char", "color"]
_USERS = ["bodies", "defaults", "macros"]


class TopLevelGenerator(OwnershipGenerator):
    DEFAULT_COUNTS = (0, 1, 1, 2)

    def __init__(self, rng):
        super().__init__(rng, is_extended=True)
        self.line("enum color { red; green; blue; }")
        self.types = ["i32", *rng.sample(self.types, 2), *rng.sample([*_SCALARS, "range[=i32=]"], 2)]
        self.constants = []
        self.known_to = {user: [] for user in _USERS}
        """Most variables are used in one way only, since any other use might hide that this one was overlooked."""

    def program(self):
        rng = self.rng
        constants = self._apart(self._constants)
        variables = [self._plan_variable(type) for type in self.types + rng.choices(self.types, k=2)]
        witnesses = [self._name("witness") for _ in range(rng.randint(0, 2))]
        # These are made first, so that all top-level code can call them, and written last, to see every variable.
        declarations = self._apart(lambda: self._declarations(witnesses))
        self.variables, callable_at_last = list(self.constants), self.functions
        for one in rng.sample([*variables, *witnesses], len(variables) + len(witnesses)):
            # Top-level code cannot name a variable above its declaration, nor can a macro that it expands.
            allows_macros = set(self.known_to["macros"]) <= set(self.variables)
            self.functions = [each for each in callable_at_last if allows_macros or not each.name.endswith("!")]
            self._top_level_code(rng.choice([0, 0, 1, 2]))
            if one in witnesses:
                self.line(f"_{one}: {one};")
            else:
                self._declare_variable(one)
        self.functions = callable_at_last
        self._top_level_code(1)
        self.lines += declarations + constants
        self._top_level_code(rng.randint(1, 2))
        self.line(f"println({', '.join(variable.name for variable in rng.sample(variables, 3))});", REMOVABLE)
        return self.lines

    def _apart(self, write):
        outer, self.lines = self.lines, []
        write()
        written, self.lines = self.lines, outer
        return written

    @contextmanager
    def _seeing(self, variables, functions=None):
        outer = self.variables, self.global_count, self.functions
        self.variables = [*self.constants, *variables]
        self.global_count, self.functions = len(self.variables), self.functions if functions is None else functions
        yield
        self.variables, self.global_count, self.functions = outer

    def _constants(self):
        for type in dict.fromkeys(self.types):
            if type in (*_SCALARS, "string", "point", NUMBERS) and self.rng.random() < 0.4:
                with self._seeing([]):
                    constant = Variable(self._name("k"), type, is_writable=False)
                    self.line(f"const {constant.name}: {type} = {self.value(type, 0)};")
                self.constants.append(constant)

    def _plan_variable(self, type):
        looks_constant = self.rng.random() < (0.6 if type in _SCALARS else 0.2)
        variable = Variable(self._name("g"), type, is_writable=not looks_constant)
        for user in self.rng.sample(_USERS, self.rng.choice([1, 1, 2, 3])):
            self.known_to[user].append(variable)
        return variable

    def _declarations(self, witnesses):
        for _ in range(self.rng.randint(2, 4)):
            self.rng.choice([self._shared_function, self._reader, self._reader, self._macro_declaration])()
        for name in witnesses:
            with self._seeing(self.known_to["bodies"]), self.braces(f"struct {name}"), self._block("fn @release()"):
                self._uses(self.rng.randint(1, 2))
        if self.rng.random() < 0.4:
            with self._seeing(self.known_to["bodies"]), self._block("fn main()"):
                self._uses(2)

    def _shared_function(self):
        with self._seeing(self.known_to["bodies"]):
            self._function(statements=2)

    def _reader(self):
        """A function or static method that shows its defaults, or gives one back."""
        rng = self.rng
        types = rng.choices([one.type for one in self.known_to["defaults"]] or self.types, k=rng.randint(1, 2))
        name, names = self._name("f"), tuple(self._name("p") for _ in types)
        parameters = [f"{one}: {type} = {self._default(type)}" for one, type in zip(names, types, strict=True)]
        text = f"fn {name}({', '.join(parameters)}) -> {types[0]} {{ println({', '.join(names)}); return {names[0]}; }}"
        is_static = rng.random() < 0.3
        self.line(f"struct of_{name} {{ static {text} }}" if is_static else text)
        self.functions.append(Function(f"of_{name}::" * is_static + name, types, types[0], names, len(types)))

    def _default(self, type):
        with self._seeing(self.known_to["defaults"]):
            return (self.rng.random() < 0.6 and self.place(type, 0, writable=False)) or self.value(type, 1)

    def _macro_declaration(self):
        name = self._name("m")
        with self._seeing(self.known_to["macros"]):
            result = self.rng.choice([None, self.rng.choice([one.type for one in self.variables] or self.types)])
            if result:
                self.line(f"macro {name}() => {self.place(result, 0, writable=False) or self.value(result, 1)};")
            else:
                with self._block(f"macro {name}()"):
                    self._uses(2)
        self.functions.append(Function(f"{name}!", [], result))
        if self.rng.random() < 0.7:
            header, statement = (f" -> {result}", f"return {name}!();") if result else ("", f"{name}!();")
            self.line(f"fn with_{name}(){header} {{ {statement} }}")
            self.functions.append(Function(f"with_{name}", [], result))

    def _declare_variable(self, variable):
        name, type = variable.name, variable.type
        with self._seeing([], []):
            literal = f"{name}: {type} = {self.value(type, 0)};"
        roll = self.rng.random()
        if roll < (0.4 if variable.is_writable else 0.8):
            self.line(literal)
        elif roll > 0.95:
            self.line(f"{name}: {type};")
        else:
            value = (self.rng.random() < 0.5 and self.call(type, 1)) or self.value(type, 2)
            self.line(f"{name}{self.rng.choice([' :=', f': {type} ='])} {value};", REPLACEABLE + literal)
        self.variables.append(variable)

    def _top_level_code(self, how_many):
        self.global_count = len(self.variables)
        for _ in range(how_many):
            roll = self.rng.random()
            if roll < 0.6:
                self._uses(1)
            elif roll < 0.85:
                heads = [f"for ({self._name('_i')} in 0..2)", f"if ({self.value('bool', 1)})", ""]
                with self._block(self.rng.choice(heads)):
                    self._uses(self.rng.randint(1, 2))
            else:
                self.rng.choice([self._loop, self._scope, self._branch])(0)

    def _uses(self, how_many):
        for _ in range(how_many):
            forms = [self._call, self._call, self._call, self._show_variables, self._assign, self._resize]
            self.line(self.rng.choice(forms)() or self._show_variables(), REMOVABLE)

    def _show_variables(self):
        shown = self.rng.sample(self.variables, min(2, len(self.variables)))
        return f"println({', '.join(variable.name for variable in shown)});"
