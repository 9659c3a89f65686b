"""Random programs that print nothing, so that only their status, their fault or their not ending can be seen.

Most results are thrown away, which tempts the optimiser to drop a call that would fault or never return.
"""

from itertools import count

from tests.generated.listing import REMOVABLE, Listing

_LOOPS = [
    "fn NAME(n: i32) -> i32 { while (!(DONE)) n = NEXT; return n; }",
    "fn NAME(n: i32) -> i32 { while (true) { if (DONE) return n; n = NEXT; } }",
    "fn NAME(n: i32) -> i32 { if (!(DONE)) while (true) {} return n; }",
    "fn NAME(n: i32) -> i32 { while (!(DONE)) { if (n > 9) continue; } return n; }",
    "fn NAME(n: i32) -> i32 { a := [n, 1]; while (!(DONE)) { for (i in 0..2) a[i] = n; n = NEXT; } return a[0]; }",
    "fn NAME(n: i32) -> i32 { c := i8(n); while (c <= 126) c += 32; return n; }",
    "fn NAME(n: i32) -> i32 { a := [1, 2]; s := 0; while (n != 0) { s = a[n & 1]; n += 1073741824; } return s; }",
    "fn NAME(n: i32) -> i32 { x := f32(16777214 + n); while (x < f32(16777218)) x += f32(1); return n; }",
    "struct of_NAME { n: i32; fn @release() { n := self.n; while (!(DONE)) n = NEXT; } }\n"
    "fn NAME(n: i32) -> i32 { _held := of_NAME { n = n }; return n; }",
    "struct of_NAME { n: i32; fn @copy() -> of_NAME { n := self.n; while (!(DONE)) n = NEXT; return of_NAME {}; } }\n"
    "fn NAME(n: i32) -> i32 { held := of_NAME { n = n }; _copy := held; return n; }",
]
_RECURSIONS = [
    "fn NAME(n: i32) -> i32 { if (DONE) return n; return NAME(NEXT); }",
    "fn NAME(n: i32) -> i32 { if (DONE) return 1; return n * NAME(NEXT); }",
    "fn NAME(n: i32) -> i32 { if (DONE) return 1; return NAME(NEXT) + NAME(GOAL); }",
    "fn NAME(n: i32) -> i32 { if (!(DONE)) NAME(NEXT); return n; }",
    "fn NAME(n: i32) -> i32 { if (DONE) return n; return to_NAME(NEXT); }\n"
    "fn to_NAME(n: i32) -> i32 { return NAME(n); }",
    "fn NAME(n: i32) -> i32 { if (DONE) return n; again: function = NAME; return again(NEXT); }",
    "fn NAME(n: i32) -> i32 { fn inner(n: i32) -> i32 { return if (DONE) n else inner(NEXT); } return inner(n); }",
    "trait to_NAME { fn go(n: i32) -> i32; }\n"
    "struct of_NAME { fn go(n: i32) -> i32 { return if (DONE) n else NAME(NEXT); } }\n"
    "fn NAME(n: i32) -> i32 { held: to_NAME = of_NAME {}; return held.go(n); }",
]
_FAULTS = [
    "return 7 / (n - GOAL);",
    "return 7 %% (n - GOAL);",
    "return [1, 2, 3, 4, 5, 6][n];",
    "a := [1, 2, 3, 4, 5, 6]; for (i in 0..n + 1) a[i] += i; return a[2];",
    "a := [1, 2, 3, 4, 5, 6]; for (_i in 0..n) a.pop_back(); return n;",
    'return i32("abcdef"[1..n].len());',
    "return i32(char(55290 + n));",
    "for (_i in 0..n - GOAL..3) {} return n;",
    "assert(!(DONE)); return n;",
    'if (DONE) panic("no"); return n;',
    "held: option[=i32=]; if (!(DONE)) held = option::some(n); return held.unwrap();",
    "known: map[=i32, i32=]; for (i in 0..6) known[i] = n; return known[n];",
    "action: fn(i32) -> i32; if (!(DONE)) action = fn (x: i32) -> i32 { return x; }; return action(n);",
    "a := [[1], [2]]; r: i32& = a[0][0]; if (DONE) a.push_back([3]); return r;",
    "a := [1, 2, 3]; v := a[0..3]; if (DONE) a.clear(); return v[1];",
]


class SilentGenerator(Listing):
    def __init__(self, rng):
        super().__init__("")
        self.rng = rng
        self.numbers = count()
        self.functions = []

    def program(self):
        rng = self.rng
        for _ in range(rng.randint(1, 4)):
            fault = f"fn NAME(n: i32) -> i32 {{ {rng.choice(_FAULTS)} }}"
            self._function(rng.choice([fault, fault, rng.choice(_LOOPS), rng.choice(_RECURSIONS)]))
        shape = rng.choice(["status", "status", "main", "top level"])
        if shape == "top level":
            self._statements()
            return self.lines
        with self.braces("fn main()" + " -> i32" * (shape == "status")):
            self._statements()
            self.line(f"return total + {rng.choice([0, 0, 1, 256, -1])};" * (shape == "status"))
        return self.lines

    def _function(self, template):
        rng, name = self.rng, f"f{next(self.numbers)}"
        following = [f"(n + {rng.randint(1, 4)}) % 8", f"(n * {rng.randint(2, 5)} + 1) & 7", "n / 2", "7 - n"]
        if self.functions and rng.random() < 0.3:
            following = [f"{rng.choice(self.functions)}((n + 1) & 7) & 7"]
        parts = {"NAME": name, "DONE": "n == GOAL", "GOAL": str(rng.randrange(8)), "NEXT": rng.choice(following)}
        for placeholder, text in parts.items():
            template = template.replace(placeholder, text)
        self.lines += template.splitlines()
        self.functions.append(name)

    def _statements(self):
        rng = self.rng
        self.line("total := 0;")
        for _ in range(rng.randint(1, 5)):
            name = rng.choice(self.functions)
            call = f"{name}({rng.choice([rng.randrange(8), rng.randrange(8), 'total & 7'])})"
            forms = [f"{call};", f"{call};", f"{{ _unused := {call}; }}", f"if ({call} > 3) {{}}"]
            forms += [f"total += {call} * 0;", f"for (i in 0..{rng.randint(1, 9)}) {name}(i & 7);"]
            self.line(rng.choice([*forms, *[f"total = total * 7 + {call};"] * 4]), REMOVABLE)
