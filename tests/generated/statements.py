"""Random well-typed programs that stress ownership: aliased globals, references, views, early exits and closures."""

from contextlib import contextmanager

from tests.generated.expressions import Expressions, Function, Variable
from tests.generated.listing import REMOVABLE, Listing
from tests.generated.vocabulary import (
    CONTENTS,
    ELEMENT,
    EXTENDED_PRELUDE,
    INTEGERS,
    KEYS,
    MAPS,
    NUMBERS,
    OWNER,
    PRELUDE,
    VIEW,
)


class OwnershipGenerator(Expressions, Listing):
    DEFAULT_COUNTS = (0, 0, 1, 2)

    def __init__(self, rng, is_extended):
        Expressions.__init__(self, rng, is_extended)
        Listing.__init__(self, PRELUDE + EXTENDED_PRELUDE * is_extended)
        self.global_count = 0
        self.result = None
        self.is_in_loop = False

    def program(self):
        self.lines += ["struct audit { fn @release() { println(); println(alive, copies); } }", "_audit: audit;"]
        size = self.rng.choice([1, 1, 1, 1, 2, 2, 4])
        for type in self.rng.sample(self.types, 2 + size):
            self._declare(type)
        self.global_count = len(self.variables)
        for _ in range(self.rng.randint(size, size + 1)):
            self._function(statements=4)
        self._view_function()
        with self._block("fn main()"):
            self._statements(3 + 2 * size, 2)
            self.line(f"println({', '.join(variable.name for variable in self.variables)});", REMOVABLE)
        return self.lines

    def _name(self, prefix):
        return f"{prefix}{next(self.numbers)}"

    @contextmanager
    def _block(self, head, variables=(), end="}"):
        outer = self.variables, self.functions
        self.variables, self.functions = [*self.variables, *variables], list(self.functions)
        with self.braces(head, end):
            yield
        self.variables, self.functions = outer

    def _function(self, statements, is_literal=False):
        rng = self.rng
        outer = self.variables, self.result, self.is_in_loop, self.types
        is_rich = self.extended and not self.indent
        is_generic = bool(is_rich) and rng.random() < 0.3
        self.types = self.types + ["T", "T", "T"] * is_generic
        chosen = rng.choices(self.types, k=rng.randint(0, 3))
        kinds = ["T"] * is_generic + [rng.choice([one, one, f"{one}&", VIEW.get(one, one)]) for one in chosen]
        function = Function(
            self._name("f"), kinds, rng.choice([None, "i32", "i32", *self.types]), is_generic=is_generic
        )
        parameters = [self.new_variable("p", kind.rstrip("&")) for kind in kinds]
        written = [f"{one.name}: {kind}" for one, kind in zip(parameters, kinds, strict=True)]
        if is_rich:
            function = self._add_optional_parameters(function, parameters, written, outer[-1])
        header = f"({', '.join(written)})" + (f" -> {function.result}" if function.result else "")
        captures = [variable._replace(is_writable=False) for variable in self.variables[self.global_count :]]
        self.variables = self.variables[: self.global_count] + captures
        self.result, self.is_in_loop = function.result or "", False
        head = f"fn {function.name}{'[=T=]' * is_generic}{header}"
        if is_literal:
            head = f"{function.name}{' :=' if self.extended and rng.random() < 0.5 else ': function ='} fn {header}"
        with self._block(head, parameters, "};" if is_literal else "}"):
            self._statements(rng.randint(1, statements), 1)
            self.line(self._return())
        self.variables, self.result, self.is_in_loop, self.types = outer
        self.functions.append(function)

    def _add_optional_parameters(self, function, parameters, written, concrete_types):
        own_types, self.types = self.types, concrete_types
        defaulted = self.rng.choices(concrete_types, k=self.rng.choice(self.DEFAULT_COUNTS))
        for type in defaulted:
            parameters.append(self.new_variable("p", type))
            written.append(f"{parameters[-1].name}: {type} = {self._default(type)}")
        self.types = own_types
        names = tuple(one.name for one in parameters)
        variadic = self.rng.choice([None, None, None, "probe", "string", "any"])
        if variadic:
            parameters.append(self.new_variable("p", f"array[={variadic}=]"))
            written.append(f"{parameters[-1].name}: {variadic}...")
        kinds = function.parameters + defaulted
        return function._replace(parameters=kinds, names=names, defaults=len(defaulted), variadic=variadic)

    def _default(self, type):
        return self.value(type, 1)

    def _view_function(self):
        owner = self.rng.choice(list(VIEW))
        name = self._name("f")
        self.line(f"fn {name}(owner: {owner}&) -> {VIEW[owner]} {{ return owner[0..owner.len()]; }}")
        self.functions.append(Function(name, [f"{owner}&"], VIEW[owner]))

    def _statements(self, how_many, depth):
        simple = [self._declare, self._bind, self._assign, self._assign, self._resize, self._write_view]
        simple += [self._print, self._print, self._call, self._call]
        nested = [self._branch, self._loop, self._match, self._closure, self._scope]
        if self.extended:
            simple += [self._change_map, self._change_map, self._macro, self._change_bits, self._store_content]
            nested += [self._test, self._test, self._match_patterns, self._match_patterns]
        for _ in range(how_many):
            if depth > 0 and self.rng.random() < 0.3:
                self.rng.choice(nested)(depth - 1)
            elif text := self.rng.choice(simple)():
                self.line(text, REMOVABLE)

    def _declare(self, type=None):
        variable = Variable(self._name("v"), type or self.rng.choice(self.types))
        written = " :=" if self.extended and self.rng.random() < 0.5 else f": {variable.type} ="
        self.line(f"{variable.name}{written} {self.value(variable.type, 2)};")
        self.variables.append(variable)

    def _bind(self):
        type = self.rng.choice([*self.types, *OWNER, *OWNER])
        if source := self.view(type, 1) if type in OWNER else self.place(type, 1):
            self.variables.append(Variable(self._name("r"), type))
            self.line(f"{self.variables[-1].name}: {type}{'' if type in OWNER else '&'} = {source};")

    def _assign(self):
        type = self.rng.choice(self.types)
        place = self.place(type, 2)
        can_add = type in ELEMENT or type in ("i32", "i64", "f64", "point")
        if place and type == "probe" and self.rng.random() < 0.2:
            return f"{place}.@release();"
        return place and f"{place} {self.rng.choice(['=', '+=']) if can_add else '='} {self.value(type, 2)};"

    def _resize(self):
        type = self.rng.choice([one for one in self._sequences() if one != "string"])
        place, element = self.place(type, 2), self.value(ELEMENT[type], 2)
        growth = [f"push_back({element})", f"push_back({element})", f"push_front({element})", f"insert(1, {element})"]
        return place and f"{place}.{self.rng.choice([*growth, 'pop_back()', 'pop_front()', 'remove(1)'])};"

    def _sequences(self):
        return [NUMBERS, *[one for one in self.types if one in ELEMENT]]

    def _change_map(self):
        type = self.rng.choice([one for one in self.types if one in MAPS] or list(MAPS))
        if not (place := self.place(type, 1)):
            return None
        key, value = self.rng.choice(KEYS[MAPS[type][0]]), self.value(MAPS[type][1], 2)
        changes = [f"{place}[{key}] = {value};"] * 3 + [f"put!({place}[{key}], {value});", f"{place}.remove({key});"]
        return self.rng.choice(changes) if self.rng.random() < 0.95 else f"{place}.clear();"

    def _macro(self):
        type = self.rng.choice(self.types)
        one, other = self.place(type, 1), self.place(type, 1)
        return one and self.rng.choice([f"swap!({one}, {other});", f"put!({one}, {self.value(type, 1)});"])

    def _change_bits(self):
        type = self.rng.choice(INTEGERS)
        place = self.place(type, 1)
        return place and f"{place} {self.rng.choice(['<<=', '>>=', '&=', '|=', '^=', '*='])} {self.value(type, 1)};"

    def _store_content(self):
        trait = self.rng.choice(list(CONTENTS))
        place = self.place(trait, 1)
        return place and f"{place} = {self.value(self.rng.choice(CONTENTS[trait]), 2)};"

    def _write_view(self):
        owner = self.rng.choice(list(VIEW))
        view = (self.rng.random() < 0.3 and self.place(VIEW[owner], 0)) or self.slice(owner, 1)
        return view and f"{view} = {self.value(self.rng.choice([owner, ELEMENT[owner]]), 2)};"

    def _print(self):
        values = [self.value(type, 2) for type in self.rng.choices(self.types, k=self.rng.randint(1, 3))]
        if self.rng.random() < 0.3 and (view := self.view(self.rng.choice(list(OWNER)), 1, writable=False)):
            values.insert(0, view)
        return f"println({', '.join(values)});"

    def _call(self):
        result = self.rng.choice(self.functions).result if self.functions else None
        result = self.rng.choice(self.types) if result == "T" else result
        call = self.call(result, 2)
        return call and (f"println({call});" if result and self.rng.random() < 0.7 else f"{call};")

    def _return(self):
        return f"return {self.value(self.result, 2)};" if self.result else "return;"

    def _body(self, head, depth, variables=()):
        with self._block(head, variables):
            self._statements(self.rng.randint(1, 3), depth)
            exits = [self._return()] * (self.result is not None) + ["break;", "continue;"] * self.is_in_loop
            if exits and self.rng.random() < 0.4:
                self.line(self._exit(self.value("bool", 1), self.rng.choice(exits)), REMOVABLE)
                self._statements(1, 0)

    def _exit(self, test, jump):
        if not self.extended or jump == "return;" or self.rng.random() < 0.6:
            return f"if ({test}) {jump}"
        keyword, _, value = jump.removesuffix(";").partition(" ")
        return f"{keyword}_if!({test}, {value});" if value else f"{keyword}_if!({test});"

    def _scope(self, depth):
        self._body("", depth)

    def _branch(self, depth):
        self._body(f"if ({self.value('bool', 2)})", depth)
        if self.rng.random() < 0.5:
            self._body("else", depth)

    def _loop(self, depth):
        was_in_loop, self.is_in_loop = self.is_in_loop, True
        name, owner = self._name("i"), self.rng.choice(self._sequences())
        roll = self.rng.random()
        if roll < 0.3:
            self._body(f"for ({name} in 0..{self.rng.randint(1, 3)})", depth, [Variable(name, "i32", False)])
        elif roll < 0.6 and (maps := [one for one in self.types if one in MAPS]):
            type = self.rng.choice(maps)
            self._body(f"for ({name} in {self.value(type, 1)})", depth, [Variable(name, MAPS[type][0], False)])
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

    def _test(self, depth):
        test, bound = self.extended.condition(1)
        if self.rng.random() < 0.25:
            rounds, was_in_loop, self.is_in_loop = self._name("n"), self.is_in_loop, True
            self.line(f"{rounds} := 0;")
            self._body(f"while ({test} && replaced(&{rounds}, {rounds} + 1) < 2)", depth, bound)
            self.is_in_loop = was_in_loop
            return
        self._body(f"if ({test})", depth, bound)
        if self.rng.random() < 0.4:
            test, bound = self.extended.condition(1)
            self._body(f"elif ({test})", depth, bound)

    def _match_patterns(self, depth):
        type = self.extended.subject_type()
        with self._block(f"match ({self.value(type, 1)})"):
            for _ in range(self.rng.randint(1, 3)):
                bound = []
                self._body(f"{self.extended.pattern(type, bound)} =>", depth, bound)
            self._body("else =>", 0)

    def _closure(self, _depth):
        self._function(statements=2, is_literal=self.rng.random() < 0.6)
