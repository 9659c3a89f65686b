"""Work that must be linear, at one and ten times the size, with and without the optimiser."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.processes import XERO, run

_ROUNDS = 3

_FRAME = """
use xero::io;
use xero::os;
use xero::str;

struct tree { value: i64; kids: array[=tree=]; }

fn grown(size: i64) -> tree {
    node := tree { value = size };
    if (size > 1) { node.kids = [grown(size / 10), grown(size - 1 - size / 10)]; }
    return node;
}

fn sum(node: tree) -> i64 {
    total := node.value;
    for (kid in node.kids) { total += sum(kid); }
    return total;
}

struct bag {
    items: array[=i64=];
    fn added(x: i64) -> bag { return bag { items = with(self.items, x) }; }
}

enum keys {
    leaf;
    fork(keys, i64, keys);
    fn added(key: i64) -> keys {
        if (self is keys::fork(left, here, right)) {
            if (key < here) return keys::fork(left.added(key), here, right);
            return keys::fork(left, here, right.added(key));
        }
        return keys::fork(keys::leaf, key, keys::leaf);
    }
}

fn with[=T=](items: array[=T=], x: T) -> array[=T=] { items.push_back(x); return items; }
fn tried(items: array[=i64=], x: i64) -> option[=(array[=i64=], i64)=] { return option::some((with(items, x), x)); }

fn read(items: array[=i64=], at: i64) -> i64 { return items[at]; }

fn main() {
    n := str::parse_i64(os::args()[0]).unwrap();
    items: array[=i64=];
    table: map[=i64, i64=];
    total: i64;
    WORK
    println(total, items.len(), table.len());
}
"""
_FILL = "for (i in 0..n) { items.push_back(i); }"
_CASES = {
    "`push_back`": (2_000_000, _FILL),
    "`push_front`": (2_000_000, "for (i in 0..n) { items.push_front(i); }"),
    "`pop_front`": (2_000_000, _FILL + "while (items.len() > 0) { total += items[0]; items.pop_front(); }"),
    "`s += c`": (2_000_000, "s: string; for (i in 0..n) { s += char(97 + i % 26); } total = i64(s[n / 2]);"),
    "A large array, by value to a reader": (2_000_000, _FILL + "for (i in 0..n) { total += read(items, i); }"),
    "`a = with(a, x)`": (1_000_000, "for (i in 0..n) { items = with(items, i); }"),
    "The same in a method, `b = b.added(x)`": (1_000_000, "b: bag; for (i in 0..n) { b = b.added(i); }"),
    "The same through an option and a tuple": (
        1_000_000,
        "for (i in 0..n) { (items, total) = tried(items, i).unwrap_or(([], 0)); }",
    ),
    "The same through a function value": (
        1_000_000,
        "f := fn (a: array[=i64=], x: i64) => with(a, x); for (i in 0..n) { items = f(items, i); }",
    ),
    "Inserting into a tree by value (n log n)": (
        10_000,
        "t: keys; for (i in 0..n) { t = t.added(i * 2654435761 % 4294967296); }",
    ),
    "Building and walking a tree": (200_000, "total = sum(grown(n));"),
    "Map keys that are multiples of 2^20": (200_000, "for (i in 0..n) { table[i << 20] = i; }"),
    "Map keys with a long common prefix": (
        30_000,
        'names: map[=string, i64=]; prefix := str::repeat("x", 100); for (i in 0..n) { names[f"{prefix}{i}"] = i; }',
    ),
    "A map that loses a key for each that it gains": (
        1_000_000,
        "for (i in 0..n) { table[i] = i; table.remove(i - 1000); }",
    ),
    "`keys()` of a map that has lost nearly all": (
        100_000,
        "for (i in 0..n) { table[i] = i; } for (i in 1..n) { table.remove(i); }"
        "for (_ in 0..n) { total += table.keys().len(); }",
    ),
    "Reading lines of 50 bytes": (
        200_000,
        "while (io::read_line() is option::some(line)) { total += line.len(); }",
    ),
}


def main() -> None:
    print("| Work | Size | Level | ms | ms at ten times | Ratio |\n|---|--:|---|--:|--:|--:|")
    with TemporaryDirectory() as folder:
        source, executable = Path(folder, "work.xe"), Path(folder, "work")
        for name, (size, work) in _CASES.items():
            source.write_text(_FRAME.replace("WORK", work))
            inputs = {n: _lines(Path(folder), n if "read_line" in work else 0) for n in (size, 10 * size)}
            for level in ("O0", "O2"):
                run([XERO, "build", f"-{level}", source, "-o", executable])
                runs = [[run([executable, str(n)], inputs[n]).cpu_ms for n in inputs] for _ in range(_ROUNDS)]
                small, large = map(median, zip(*runs, strict=True))
                print(f"| {name} | {size:,} | {level} | {small:.0f} | {large:.0f} | {large / small:.1f} |", flush=True)


def _lines(folder: Path, count: int) -> Path:
    path = folder / f"{count}.txt"
    path.write_bytes((b"x" * 49 + b"\n") * count)
    return path


if __name__ == "__main__":
    main()
