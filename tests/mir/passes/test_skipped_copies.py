"""Bindings, keys, contents and branches. Each fixture marks the expressions of which a deep copy is really made."""

import pytest

from tests.support.fixtures import Fixture
from xero_core import mir

COPIES = {
    "an enum is walked by value": """
        enum tree { leaf(string); node(array[=tree=]); call(fn() -> i32, array[=tree=]); }
        fn size(t: tree) -> i64 {
            total: i64 = 0;
            match (t) {
                tree::leaf(text) => { return text.len(); }
                tree::node(kids) => { for (kid in kids) total += size(kid); }
                tree::call(_, kids) => { total = size(if (kids.len() > 1) kids[1] else kids[0]); }
            }
            return total;
        }
        root: tree;
        size(root);
    """,
    "so are trait values, whatever another trait holds": """
        struct lease { fn @release() {} fn end() {} }
        trait ending { fn end(); }
        fn size(value: any) -> i64 {
            total: i64 = 1;
            if (value is items: array[=any=] && items.len() > 0) { for (item in items) total += size(item); }
            return total;
        }
        leaves: array[=any=] = [1, "a"];
        root: any = «leaves»;
        held: ending = lease {};
        size(root);
        size(leaves);
    """,
    "a binding is copied if it or its source changes": """
        held := option::some([1]);
        if (held is option::some(«items»)) items.clear();
        if (held is option::some(«items»)) { println(held); held = option::none; println(items); }
        while (held is option::some(items)) println(items);
    """,
    "two trees are walked side by side": """
        enum tree { leaf(string); fork(tree, tree); }
        fn same(a: tree, b: tree) -> bool {
            match (a, b) {
                (tree::leaf(x), tree::leaf(y)) => return x == y;
                (tree::fork(p, q), tree::fork(r, s)) => return same(p, r) && same(q, s);
                _ => return false;
            }
        }
        root: tree;
        same(root, root);
    """,
    "the parts of a tuple are copied only if they or their source change": """
        fn f(rows: array[=(string, string)=], name: string) -> bool {
            (first, last) := rows[0];
            (changed, _) := «rows[1]»;
            changed += "!";
            for ((left, _) in rows) println(left);
            return (first, last, 1) < (name, changed, 2);
        }
        f([], "");
    """,
    "two elements are swapped without a copy": """
        fn f(rows: array[=string=]&, i: i32, j: i32) { (rows[i], rows[j + 1]) = (rows[j + 1], rows[i]); }
        rows: array[=string=];
        f(&rows, 0, 0);
    """,
    "a binding is moved out of a temporary": """
        fn next() -> option[=string=] { return option::none; }
        while (next() is option::some(line)) line += "!";
    """,
    "a key is copied only to be kept": """
        fn count(counts: map[=string, i32=]&, words: array[=string=]) {
            for (word in words) {
                if (counts.has(word) && counts[word] > 0) counts[word] += 1; else counts[«word»] = 1;
                counts.remove(word[0..1]);
                counts[f"{word}s"] = counts.get(words[0]).unwrap_or(0);
            }
        }
        counts: map[=string, i32=];
        count(&counts, ["a"]);
    """,
    "an argument of a trait's method is lent": """
        trait reader { fn read(text: string) -> i64; }
        struct counter { fn read(text: string) -> i64 { return text.len(); } }
        one: reader = counter {};
        text := "a";
        text += "b";
        one.read(text);
    """,
}


@pytest.mark.parametrize("source", COPIES.values(), ids=COPIES)
def test_copies(source, tmp_path):
    fixture = Fixture(source, tmp_path)
    functions = mir.lower_program(fixture.module).functions
    made = [copy.span.now for function in functions if not function.is_library for copy in mir.deep_copies(function)]
    assert sorted(span[1:] for span in made) == [span[1:] for span in fixture.marked]
