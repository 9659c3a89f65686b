"""Random programs on C's memory: one small block, seen through pointers of every type, references and `self`.

Operands, calls, C functions and loops write there while something else has it in hand.
"""

from contextlib import contextmanager
from itertools import count
from typing import NamedTuple

from tests.generated.listing import REMOVABLE, REPLACEABLE, Listing

_SIZES = {"i8": 1, "i16": 2, "i32": 4, "i64": 8, "f32": 4, "f64": 8, "pair": 8, "mixed": 16}
_FIELDS = {"pair": {"x": "i32", "y": "i32"}, "mixed": {"tag": "i8", "small": "i16", "at": "pair", "ratio": "f32"}}
_INTEGERS = ["i8", "i16", "i32", "i64"]
_BLOCK_SIZE = 32
_PRELUDE = """\
extern fn calloc(count: i64, size: i64) -> ptr[=i8=];
extern fn free(block: ptr[=i8=]);
extern fn memset(target: ptr[=i8=], byte: i32, size: i64) -> ptr[=i8=];
extern fn memcpy(target: ptr[=i8=], source: ptr[=i8=], size: i64) -> ptr[=i8=];
extern fn frexp(number: f64, exponent: i32&) -> f64;
extern fn modf(number: f64, whole: f64&) -> f64;
struct mixed { tag: i8; small: i16; at: pair; ratio: f32; }
fn first[=A, B=](a: A, _b: B) -> A { return a; }
fn replaced[=T=](slot: T&, value: T) -> T { old := slot; slot = value; return old; }
"""


class Name(NamedTuple):
    text: str
    type: str
    is_pointer: bool = False


class Function(NamedTuple):
    name: str
    parameters: list
    result: str
    is_method: bool


class PointerGenerator(Listing):
    def __init__(self, rng):
        super().__init__(_PRELUDE)
        self.rng = rng
        self.numbers = count()
        self.types = ["i32", "pair", *rng.sample(list(_SIZES), 2)]
        self.names, self.functions = [], []

    def program(self):
        rng = self.rng
        for type in _SIZES:
            self.line(f"extern fn memset(target: {type}&, byte: i32, size: i64) -> ptr[=i8=];")
            self.line(f"extern fn memmove(target: {type}&, source: {type}&, size: i64) -> ptr[=i8=];")
        self.line(f"heap := calloc({_BLOCK_SIZE}, 1); spare := calloc({_BLOCK_SIZE}, 1);")
        self.line(f"for (i in 0..{_BLOCK_SIZE}) {{ heap[i] = i8(i % 5); spare[i] = i8(i + 1); }}")
        self.line("table := ptr[=ptr[=i8=]=](calloc(1, sizeof[=ptr[=i8=]=]())); table[0] = heap;")
        self.line("sums := [0, 0, 0, 0]; pairs := [pair {}, pair { x = 1 }];")
        self.names = [Name("sums[1]", "i32"), Name("pairs[1]", "pair")]
        for type in dict.fromkeys(self.types):
            self.line(f"all_{type} := ptr[={type}=](heap);")
            self.names.append(Name(f"all_{type}", type, is_pointer=True))
        with self.braces("struct pair"):
            self.line("x: i32; y: i32;")
            self.line("fn @plus(other: pair) -> pair { return pair { x = self.x + other.y, y = other.x }; }")
            self.line("fn @eq(other: pair) -> bool { return self.x == other.x; }")
            self._function(is_method=True)
        for _ in range(rng.randint(1, 2)):
            self._function(is_method=False)
        with self._block("fn main()"):
            self._statements(rng.randint(4, 6), 1)
            self.line(f"for (i in 0..{_BLOCK_SIZE}) print(heap[i], '/');", REMOVABLE)
            self.line("println(sums, pairs); free(heap); free(spare); free(ptr[=i8=](table));")
        return self.lines

    def _name(self, prefix):
        return f"{prefix}{next(self.numbers)}"

    @contextmanager
    def _block(self, head, names=()):
        outer, self.names = self.names, [*self.names, *names]
        with self.braces(head):
            yield
        self.names = outer

    def _function(self, is_method):
        rng = self.rng
        types = rng.choices(self.types, k=rng.randint(1, 3))
        kinds = [rng.choice([type, type, f"{type}&", f"{type}&", f"ptr[={type}=]"]) for type in types]
        names = [Name(self._name("p"), type, "ptr" in kind) for type, kind in zip(types, kinds, strict=True)]
        function = Function(self._name("f"), kinds, rng.choice(self.types), is_method)
        written = ", ".join(f"{name.text}: {kind}" for name, kind in zip(names, kinds, strict=True))
        names += [Name("self", "pair")] * is_method
        with self._block(f"fn {function.name}({written}) -> {function.result}", names * 2):
            self.line(f"{self._write(0)};", REMOVABLE)
            self._statements(rng.randint(0, 2), 1)
            self.line(f"println({', '.join(name.text + '[0]' * name.is_pointer for name in names)});", REMOVABLE)
            literal = f"return {self._literal(function.result)};"
            self.line(f"return {self._value(function.result, 1)};", REPLACEABLE + literal)
        self.functions.append(function)

    def _statements(self, how_many, depth):
        forms = [self._declare, self._print, self._print, self._change, self._use_in_place]
        for _ in range(how_many):
            self.rng.choice(forms + [self._loop, self._loop] * depth)()

    def _declare(self):
        type, name = self.rng.choice(self.types), self._name("v")
        literal = f"{name}: {type} = {self._literal(type)};"
        roll = self.rng.random()
        if roll < 0.2:
            self.line(f"{name} := {self._pointer(type, 0)};")
        elif roll < 0.6:
            self.line(f"{name}: {type}& = {self._place(type, 0)};")
        else:
            self.line(f"{name}: {type} = {self._value(type, 1)};", REPLACEABLE + literal)
        self.names += [Name(name, type, is_pointer=roll < 0.2)] * 2
        self._change()
        self.line(f"println({name}{'[0]' * (roll < 0.2)});", REMOVABLE)

    def _print(self):
        values = [self._value(type, 2) for type in self.rng.choices(self.types, k=self.rng.randint(1, 3))]
        self.line(f"println({', '.join(values)}, {self._writing_value('i32', 1)});", REMOVABLE)

    def _change(self):
        self.line(f"{self._write(1)};", REMOVABLE)

    def _use_in_place(self):
        """Statements that the compiler would like to run without a copy of the struct."""
        held, later, write = self._place("pair", 0), self._writing_value("pair", 1), self._write(0)
        forms = [
            f"println([{held}, {later}]);",
            f"println({held} == {later}, {held} + {later});",
            f'println(f"{{{held}}} {{first(0, memset(heap, 3, 16))}}");',
            f"println(option::some({held}), any({held}), {later});",
            f"println(mixed {{ at = {held}, tag = i8({later}.x) }});",
            f"println(if (sums[0] >= 0) {held} else {self._place('pair', 0)}, {later});",
            f"for (one in [{held}]) {{ {write}; println(one); }}",
            f"match ({held}) {{ pair {{ x = x, y = y }} => {{ {write}; println(x, y); }} }}",
            f"{{ kept := {held}; later := fn () -> pair {{ return kept; }}; {write}; println(later()); }}",
            f"pairs[{later}.x & 1] = {held};",
            f"{{ all := [{held}]; all.insert({later}.x & 1, {held}); println(all); }}",
        ]
        self.line(self.rng.choice(forms), REMOVABLE)

    def _loop(self):
        """Only references and arrays are used in every round, since a loop that does more gets no fast version."""
        rng = self.rng
        type, counter, name = rng.choice(self.types), self._name("i"), self._name("r")
        self.line(f"{name}: {type}& = {self._place(type, 0)};")
        self.names += [Name(name, type)] * 3
        held = [place for of in _INTEGERS for place in self._named_places(of)]
        own = [place for place in held if place.partition(".")[0] == name] or [name]
        head, first, last = f"for ({counter} in 0..{rng.randint(9, 12)})", "", ""
        if (roll := rng.random()) < 0.3:
            first, head, last = f"{counter} := 0;", f"while ({counter} < 9 + (i32({own[0]}) & 3))", f"{counter} += 1;"
        elif roll < 0.45 and (counters := self._named_places("i32")):
            counter = rng.choice(counters)
            first, head, last = f"{counter} = 0;", f"while ({counter} < 12)", f"{counter} += 1;"
        self.line(first)
        with self._block(head):
            rounds = [f"if ({counter} == {rng.randint(1, 6)}) {self._write(0, rng.choice(own))};"]
            for read in [rng.choice(own), *rng.sample(held, rng.randint(0, 1))]:
                forms = [f"sums[0] += i32({read});", f"sums[i32({read}) & 3] += {counter};"] * 2
                rounds += [rng.choice([*forms, f"{{ sums[2] += i32({read}); {rng.choice(held)} += 1; }}"])]
            for text in rng.sample(rounds, len(rounds)):
                self.line(text, REMOVABLE)
            self.line(last)
        self.line(f"println(sums, {name});", REMOVABLE)

    def _write(self, depth, likely_target=None):
        rng = self.rng
        type = rng.choice(self.types)
        place = self._place(type, depth)
        assignment = f"{place} {rng.choice(['=', '=', '+=']) if type != 'mixed' else '='} {self._value(type, depth)}"
        forms = [assignment, assignment, self._c_call(type, depth), self._c_call(type, depth)]
        forms += [f"ptr[=i8=]({self._pointer(type, 0)})[{rng.randrange(8)}] += 1"]
        forms += [f"memset(&{likely_target}, {rng.randint(1, 60)}, 1)"] * bool(likely_target)
        return rng.choice([*forms, self._call(rng.choice(self.types), depth) or assignment])

    def _c_call(self, type, depth):
        """It gives a `ptr[=i8=]`, which is of no use if it leads to a Xero variable."""
        rng = self.rng
        place, size = self._place(type, depth), rng.choice([f"sizeof[={type}=]()", rng.randint(1, _SIZES[type])])
        forms = [f"memset(&{place}, {rng.randint(0, 60)}, {size})"]
        forms += [f"memmove(&{place}, &{self._place(type, depth)}, {size})"]
        return rng.choice([*forms, self._block_write()])

    def _block_write(self):
        size = self.rng.choice([4, 8, 16, 16, _BLOCK_SIZE])
        return self.rng.choice([f"memset(heap, {self.rng.randint(0, 60)}, {size})", f"memcpy(heap, spare, {size})"])

    def _pointer(self, type, depth):
        rng = self.rng
        pointers = [name for name in self.names if name.is_pointer]
        own = [name.text for name in pointers if name.type == type]
        sources = ["heap", "table[0]", rng.choice(pointers).text, *[self._block_write()] * (depth > 0)]
        return rng.choice(own) if own and rng.random() < 0.6 else f"ptr[={type}=]({rng.choice(sources)})"

    def _named_places(self, type):
        return [name.text + path for name in self.names if not name.is_pointer for path in _paths(name.type, type)]

    def _place(self, type, depth):
        rng = self.rng
        if (named := self._named_places(type)) and rng.random() < min(0.6, 0.08 * len(named)):
            return rng.choice(named)
        whole = rng.choice([type, *[one for one in self.types if _paths(one, type)]])
        index = f"{self._value('i32', depth - 1)} & 1" if depth > 0 and rng.random() < 0.2 else rng.choice("0001")
        return f"{self._pointer(whole, depth)}[{index}]{rng.choice(_paths(whole, type))}"

    def _value(self, type, depth):
        rng = self.rng
        roll = rng.random()
        if roll < 0.5 or depth <= 0:
            return self._place(type, depth) if rng.random() < 0.75 else self._literal(type)
        if roll < 0.75 or type == "mixed":
            return self._writing_value(type, depth - 1)
        if type in _FIELDS or roll < 0.9:
            return f"({self._value(type, depth - 1)} + {self._value(type, depth - 1)})"
        return f"{type}({self._value(rng.choice([one for one in self.types if one not in _FIELDS]), depth - 1)})"

    def _writing_value(self, type, depth):
        rng = self.rng
        forms = [
            f"first({self._value(type, depth)}, {self._c_call(rng.choice(self.types), 0)})",
            f"replaced(&{self._place(type, depth)}, {self._value(type, depth)})",
            f"ptr[={type}=]({self._block_write()})[0]",
        ]
        if type not in _FIELDS:
            function, written = rng.choice([("frexp", "i32"), ("modf", "f64")])
            forms.append(f"{type}({function}({rng.randint(1, 999) / 4}, &{self._place(written, 0)}) * 8.0)")
        return (rng.random() < 0.5 and self._call(type, depth)) or rng.choice(forms)

    def _call(self, result, depth):
        if not (functions := [one for one in self.functions if one.result == result]):
            return None
        function = self.rng.choice(functions)
        arguments = ", ".join(self._argument(kind, depth) for kind in function.parameters)
        return f"{self._place('pair', depth)}." * function.is_method + f"{function.name}({arguments})"

    def _argument(self, kind, depth):
        if kind.endswith("&"):
            return f"&{self._place(kind[:-1], depth)}"
        return self._value(kind, depth) if kind in _SIZES else self._pointer(kind[len("ptr[=") : -len("=]")], depth)

    def _literal(self, type):
        if type in _FIELDS:
            return f"{type} {{ {', '.join(f'{name} = {self._literal(of)}' for name, of in _FIELDS[type].items())} }}"
        return f"{type}({self.rng.randint(-3, 99)})"


def _paths(start, wanted):
    """Each way from one type to another through fields."""
    inner = [f".{name}{rest}" for name, type in _FIELDS.get(start, {}).items() for rest in _paths(type, wanted)]
    return [""] * (start == wanted) + inner
