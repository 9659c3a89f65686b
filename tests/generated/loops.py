"""Random loop nests that tempt the optimiser to hoist a row or drop a range check when it must not.

Indices lie near the bounds, parameters may be one array, and some rounds resize or replace what the loop reads.
"""

from itertools import count

from tests.generated.listing import REMOVABLE, Listing

_PRELUDE = """\
struct sheet {
    rows: array[=array[=i32=]=];
    cells: array[=i32=];
    fn at(i: i64, j: i64) -> i32 { return self.rows[i][j]; }
    fn trim() { if (self.cells.len() > 0) self.cells.pop_back(); }
}
fn row(length: i32) -> array[=i32=] {
    made: array[=i32=];
    for (i in 0..length) made.push_back(i + length);
    return made;
}
fn rows(height: i32, width: i32) -> array[=array[=i32=]=] {
    made: array[=array[=i32=]=];
    for (i in 0..height) made.push_back(row(width + i % 2));
    return made;
}
grid := rows(4, 4);
flat := row(5);
page := sheet { rows = rows(4, 4), cells = row(4) };
total: i64 = 0;
fn shrink(items: array[=i32=]&) -> i32 { if (items.len() > 0) items.pop_back(); return 1; }
fn disturb() -> i32 { grid[1] = row(3); flat = row(4); return 0; }
fn first(items: array[=i32=]&) -> i32 { return items[0]; }
fn code(c: char&) -> i32 { return i32(c); }
fn bump(cell: i32&, by: i64) -> i32 { cell += i32(by); return cell; }
fn clamped(items: array[=i32=]&, i: i64) -> i32 { if (i < 0) return 0; i = i % 5; return items[i]; }
fn apply(action: function) -> i32 { return action(); }
struct trap { fn @release() { grid[0] = row(2); page.trim(); } }
"""
_PARAMETERS = "a: array[=array[=i32=]=]&, b: array[=array[=i32=]=]&, v: array[=i32=]&, w: array[=i32=], n: i32"
_MATRICES = ["a", "a", "b", "grid", "own", "page.rows"]
_VECTORS = ["v", "v", "w", "flat", "line", "page.cells"]


class LoopGenerator(Listing):
    def __init__(self, rng):
        super().__init__(_PRELUDE)
        self.rng = rng
        self.numbers = count()
        self.indices, self.matrices, self.vectors, self.views = [], [], [], []
        self.walked = []
        """Each loop's variable, with the sequence that its bounds came from."""

    def program(self):
        rng = self.rng
        kernels = [f"kernel{number}" for number in range(rng.randint(2, 3))]
        for name in kernels:
            self._kernel(name)
        with self.braces("fn main()"):
            self.line("other := rows(4, 5); spare := row(6);")
            for name in kernels * 2:
                matrices = [f"&{rng.choice(['grid', 'other', 'other', 'page.rows'])}" for _ in "ab"]
                vector = rng.choice(["flat", "spare", "spare", "page.cells", "other[1]", "grid[0]"])
                self.line(f"println({name}({', '.join(matrices)}, &{vector}, flat, {rng.randint(0, 4)}));", REMOVABLE)
                self.line("println(total, grid, flat, page, other, spare);")
                self.line("grid = rows(4, 4); flat = row(5); other = rows(4, 5); spare = row(6);")
                self.line("page = sheet { rows = rows(4, 4), cells = row(4) };")
        return self.lines

    def _kernel(self, name):
        rng = self.rng
        self.matrices, self.vectors = rng.sample(_MATRICES, 2), rng.sample(_VECTORS, 2)
        with self.braces(f"fn {name}({_PARAMETERS}) -> i32"):
            self.line("own := rows(4, 4); line := row(5); sum := 0; k := 0;")
            self.line(f'made: array[=i32=]; wide := row(40); text := "{rng.choice(["a中b😀cd", "abcdef", "uvwxyz"])}";')
            self.views = ["window"] * (rng.random() < 0.3)
            if self.views:
                self.line(f"window := {self.vectors[0]}[1..4];")
            for _ in range(rng.randint(1, 2)):
                self._loop(rng.randint(1, 3))
            self.line("println(own, line, w, k, made, text);")
            self.line("return sum;")

    def _loop(self, depth):
        rng = self.rng
        name = f"i{next(self.numbers)}"
        sequence = rng.choice(self.matrices) if depth > 1 and not self.walked else self._vector(may_be_view=True)
        length = f"{sequence}.len()"
        if rng.random() < 0.1:
            self._loop_near_overflow(name, sequence, depth)
            return
        if rng.random() < 0.15:
            self.line(f"{name}_end: {rng.choice(['i32', 'i64'])} = {length};")
            length = f"{name}_end"
        spans = [f"0..{length}"] * 8 + [f"1..{length}", f"0..{length} - 1", f"0..={length} - 1", f"0..2..{length}"]
        spans += [f"{length} - 1..-1..=0", f"{length} - 1..-1..0", f"0..={length}", f"-1..{length}", "0..n", "0..=n"]
        spans += ["0..3", "n..4", *[f"{outer}..{length}" for outer in self.indices], *[f"0..{i}" for i in self.indices]]
        roll, step = rng.random(), None
        if roll < 0.7:
            head = f"for ({name} in {rng.choice(spans)})"
        elif roll < 0.85:
            self.line(f"{name}: {rng.choice(['i32', 'i64'])} = {rng.choice([0, 0, 1, -1])};")
            head, step = f"while ({name} {rng.choice(['<', '<', '<', '<=', '+ 1 <'])} {length})", f"{name} += 1;"
        else:
            self.line(f"{name} := {length} - {rng.choice([1, 1, 0])};")
            head, step = f"while ({name} {rng.choice(['>=', '>'])} 0)", f"{name} -= 1;"
        self._rounds(head, name, sequence, depth, step)

    def _loop_near_overflow(self, name, sequence, depth):
        bits = self.rng.choice([8, 16, 32, 64])
        type, start = f"i{bits}", 2 ** (bits - 1) - self.rng.randint(2, 5)
        self.line(f"{name}_start: {type} = {start};")
        if self.rng.random() < 0.5:
            head, step = f"for ({name}_at in {name}_start..={type}({2 ** (bits - 1) - 1}))", None
        else:
            self.line(f"{name}_at := {name}_start;")
            head, step = f"while ({name}_at {self.rng.choice(['> 0', f'!= {name}_start + 4'])})", f"{name}_at += 1;"
        index = self.rng.choice([f"{name}_at - {name}_start", f"i64({name}_at) - {start}"])
        self._rounds(head, name, sequence, depth, step, f"{name} := {index};")

    def _rounds(self, head, name, sequence, depth, step, first_line=None):
        self.indices.append(name)
        self.walked.append((name, sequence))
        with self.braces(head):
            if first_line:
                self.line(first_line)
            self._body(depth, step)
        del self.indices[-1], self.walked[-1]

    def _body(self, depth, step):
        rng = self.rng
        parts = [self._access] * rng.randint(1, 3) + [self._disturbance] * (rng.random() < 0.45)
        parts += [lambda: self._loop(depth - 1)] * (depth > 1) + [lambda: self._jump(step)] * (rng.random() < 0.25)
        parts += [self._row_reference] * (rng.random() < 0.1)
        rng.shuffle(parts)
        if step:
            parts.insert(len(parts) if rng.random() < 0.8 else rng.randrange(len(parts)), lambda: self.line(step))
        for part in parts:
            part()

    def _access(self):
        rng = self.rng
        forms = [
            lambda: f"sum += {self._element()};",
            lambda: f"sum = sum * 3 + {self._element()} - {self._element()};",
            lambda: f"total += {self._element()};",
            lambda: f"{self._element()} {rng.choice(['=', '+=', '^='])} {self._element()} + sum % 7;",
            lambda: f"{self._element()} += 1;",
            lambda: f'print({self._element()}, "");',
            lambda: (
                f"sum += {rng.choice([f'first(&{self._vector()})', f'page.at({self._index()}, {self._index()})'])};"
            ),
            lambda: f"if ({self._test()}) sum += {self._element()};",
            lambda: f"sum += bump(&{self._element()}, {self._index()}) + clamped(&{self._vector()}, {self._index()});",
            lambda: f"{rng.choice([self._vector(), 'made', 'made'])}.push_back({self._element()});",
            lambda: f"sum += i32({rng.choice([self._vector(), 'made'])}.len()) + i32(text[{self._index()}]);",
            lambda: (
                f"for (d in {rng.choice(['-1..=1', '0..2', '0..1'])}) sum += {self._vector()}[{self._index()} + d];"
            ),
            lambda: f"sum += wide[{self._index()} * {rng.choice(['n', '4', '-2', 'k'])} + {self._index()} + 9];",
            lambda: f"k {rng.choice(['+=', '+=', '-='])} 1; sum += wide[k + {rng.choice([0, 20])}];",
            self._guarded,
            self._text_access,
        ]
        self.line(rng.choice(forms)(), REMOVABLE)

    def _text_access(self):
        """It may widen the text in any round, while the loop reads it."""
        char, place = f"char({self.rng.choice([100, 126, 127, 20013])} + {self.indices[-1]} % 4)", "text[{}]"
        one, other = (place.format(self._index()) for _ in range(2))
        changes = [f"{one} = {char};", f"text += {char};", f"text[1..2] = {char};", f"sum += code(&{one});"]
        return f"{self.rng.choice([*changes, f'{{ named: char& = {one}; named = {char}; }}'])} sum += i32({other});"

    def _guarded(self):
        vector, index = self._vector(may_be_view=True), self._index()
        upper = f"{index} {self.rng.choice(['<', '<', '<='])} {vector}.len()"
        guard = self.rng.choice([upper, f"{index} >= 0 && {upper}", f"{upper} && shrink(&{self._vector()}) > 0"])
        return f"if ({guard}) sum += {vector}[{index}];"

    def _disturbance(self):
        rng = self.rng
        matrix, vector = rng.choice([*self.matrices, *_MATRICES[2:4]]), self._vector()
        forms = [
            *[
                f"{vector}.{one};"
                for one in ("push_back(sum)", "push_front(9)", "pop_back()", "pop_front()", "clear()")
            ],
            *[f"{matrix}.{one};" for one in ("push_back(row(4))", "push_front(row(5))", "pop_back()", "remove(0)")],
            f"{vector} = row({rng.choice([2, 5, 40])});",
            f"{vector} += row(30);",
            f"{vector}[0..2] = row({rng.choice([1, 2, 20])});",
            f"{matrix} = rows({rng.randint(3, 5)}, {rng.randint(2, 6)});",
            f"{matrix}[{self._index()}] = {vector};",
            f"{{ held := {matrix}[0]; {matrix}[0] = {matrix}[1]; {matrix}[1] = held; }}",
            f"{{ alias: array[=i32=]& = {vector}; alias = row(3); }}",
            f"{self._element()} += shrink(&{vector});",
            f"sum += {self._element()} + disturb() + {self._element()};",
            *["sum += apply(disturb);", "{ _trap: trap; }", "page.trim();", "k += 1;", "k = sum %% 4;", "n += 1;"],
            f"{self.indices[-1]} += 1;",
        ]
        self.line(f"if ({self._test()}) " * (rng.random() < 0.8) + rng.choice(forms), REMOVABLE)

    def _jump(self, step):
        jumps = ["break;", "return sum;"] + ["continue;"] * (not step)
        self.line(f"if ({self._test()}) {self.rng.choice(jumps)}", REMOVABLE)

    def _row_reference(self):
        vector = self._vector()
        self.line(f"{{ r: array[=i32=]& = {vector}; for (x in r) sum += x + r[{self._index()}]; }}", REMOVABLE)

    def _test(self):
        index = self.rng.choice(self.indices)
        return self.rng.choice([f"{index} == 1", f"{index} == 2", f"{index} == n", f"{index} > 5", "sum % 3 == 1"])

    def _vector(self, may_be_view=False):
        walked_rows = [f"{sequence}[{index}]" for index, sequence in self.walked if sequence in _MATRICES]
        any_row = f"{self.rng.choice(self.matrices)}[{self._index()}]"
        return self.rng.choice([*self.vectors, *walked_rows * 3, any_row, *self.views * may_be_view])

    def _element(self):
        index, sequence = self.rng.choice(self.walked)
        if sequence in _MATRICES or self.rng.random() < 0.4:
            return f"{self._vector(may_be_view=True)}[{self._index()}]"
        return f"{sequence}[{index if self.rng.random() < 0.75 else self._near(index)}]"

    def _index(self):
        if not self.indices or self.rng.random() < 0.2:
            return self.rng.choice(["0", "1", "3", "k", "n"])
        index = self.rng.choice(self.indices)
        return index if self.rng.random() < 0.8 else self._near(index)

    def _near(self, index):
        forms = ["{} + 1", "{} - 1", "{} / 2", "{} * 2", "3 - {}", "{} % 3", "({} - 1) % 3", "({} - 1) %% 3", "{} & 3"]
        return self.rng.choice([*forms, "{} + k", "i32({}) + 2147483647 + 2147483647 + 2"]).format(index)
