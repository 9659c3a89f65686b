"""Each fixture marks exactly the expressions of which a deep copy is really made."""

import pytest

from tests.support.fixtures import Fixture
from xero_core import mir
from xero_core.backend import front_end
from xero_core.mir.instructions import Borrow, CheckUnborrowed, walk

TREE = "struct tree { value: i32; kids: array[=tree=]; }"

COPIES = {
    "a reader is lent its argument": """
        fn first(items: array[=i32=]) -> i32 { return items[0]; }
        items: array = [1, 2];
        items[1] = first(items) + first(items[0..1]);
    """,
    "so is one that lends a character to a reader": """
        fn is_a(c: char&) -> bool { return c == 'a'; }
        fn spoil(c: char&) { c = 'x'; }
        fn reads(text: string) -> bool { return is_a(text[0]); }
        fn writes(text: string) { spoil(text[0]); }
        text := "a";
        text += "b";
        reads(text);
        writes(«text»);
        println(text);
    """,
    "a writer gets a copy": """
        fn grown(items: array[=i32=]) -> i64 { items.push_back(1); return items.len(); }
        items: array = [1];
        grown(«items»);
        println(items);
    """,
    "so does a reader whose source changes": """
        items: array = [1];
        other: array = [1];
        fn read(before: array[=i32=]) { items.clear(); println(before); }
        read(«items»);
        read(other);
    """,
    "a function value is lent its argument": """
        search: function = fn (items: array[=i32=], at: i32) -> i32 {
            if (at == 0) { return items[0]; }
            return search(items, at - 1);
        };
        items: array = [1];
        search(items, 3);
    """,
    "a tree is walked by value": f"""
        {TREE}
        fn collect(node: tree, found: array[=i32=]&) {{
            found.push_back(node.value);
            for (kid in node.kids) {{ collect(kid, found); }}
        }}
        root: tree; found: array[=i32=];
        collect(root, &found);
    """,
    "a tree is walked beside a reference that is not into it": f"""
        {TREE}
        fn sum(node: tree&, total: i32&) {{ total += node.value; for (kid in node.kids) {{ sum(&kid, total); }} }}
        root: tree; total: i32;
        sum(&root, &total);
    """,
    "a search copies only what it finds": f"""
        {TREE}
        fn find(node: tree) -> tree {{
            if (node.value == 1) {{ «return node;» }}
            return find(node.kids[0]);
        }}
        root: tree;
        find(root);
        find(root);
    """,
    "another field may change": """
        struct graph {
            edges: array[=array[=i32=]=]; seen: array[=i32=];
            fn visit() { for (row in self.edges) { self.seen.push_back(row[0]); } }
            fn prune() { for (row in «self.edges») { self.edges[0].clear(); println(row); } }
        }
        g: graph; g.visit(); g.prune();
    """,
    "operands are looked at in place": """
        a: string = "a";
        fn change() -> i32 { a = "b"; return 0; }
        println(a, a == a, a[0..1] < a);
        println(«a», change(), a);
    """,
    "joining copies the left operand once": """
        a: string = "a"; b: string = "b";
        a += b;
        a = a + b + b;
        println(«a» + b + b);
        a += «a»;
    """,
    "a copy that runs the user's code is kept": """
        struct probe { fn @release() {} }
        fn read(_probe: probe) {}
        p: probe;
        read(«p»);
    """,
}


def lowered(fixture):
    return mir.lower_program(front_end.runnable(fixture.workspace, fixture.path).entry).functions


@pytest.mark.parametrize("text", COPIES.values(), ids=COPIES)
def test_copies(text, tmp_path):
    fixture = Fixture(text, tmp_path)
    made = [copy.span.now for function in lowered(fixture) for copy in mir.deep_copies(function)]
    assert sorted(span[1:] for span in made) == [span[1:] for span in fixture.marked]


def test_a_module_is_lowered_for_any_caller(tmp_path):
    fixture = Fixture(
        'fn f(a: string&, b: string&, n: i64&) { { x: string = a; n = x.len(); } y: string = «a»; b = ""; print(y); }',
        tmp_path,
    )
    function = mir.lower_module(fixture.module).functions[0]
    assert [copy.span.now for copy in mir.deep_copies(function)] == fixture.marked


@pytest.mark.parametrize(
    ("statements", "kept"),
    [
        ("swap(a[0], a[1]); a.push_back(3);", []),
        ("r: i32& = a[0]; b: array = [1]; b.push_back(r); a[1] = 0;", []),
        ("r: i32& = a[0]; if (r == 0) { a.push_back(3); }", [Borrow, CheckUnborrowed]),
    ],
)
def test_only_a_borrow_that_could_be_broken_is_kept(statements, kept, tmp_path):
    swap = "fn swap(a: i32&, b: i32&) { t: i32 = a; a = b; b = t; }"
    fixture = Fixture(f"{swap} fn main() {{ a: array = [1, 2]; {statements} }}", tmp_path)
    kinds = [type(instruction) for function in lowered(fixture) for instruction in walk(function.body)]
    assert [kind for kind in kinds if kind in (Borrow, CheckUnborrowed)] == kept
