import assert from "node:assert/strict";
import { test } from "node:test";
import { linesWithoutComments, namesIn, pathAt } from "../../src/debug/paths";

/** The pointer is on the character after the `|`. */
const CASES: [string, string | undefined][] = [
  ["x = |a.b[i].c;", "a"],
  ["x = a.|b[i].c;", "a.b"],
  ["x = a.b|[i].c;", "a.b[i]"],
  ["x = a.b[|i].c;", "i"],
  ["x = a.b[i|].c;", "a.b[i]"],
  ["x = a.b[i].|c;", "a.b[i].c"],
  ["grid[at[0]][j - |1]", "grid[at[0]][j - 1]"],
  ['ages["李 ](#"].|0', 'ages["李 ](#"].0'],
  ["for (i in 0..|总数)", "总数"],
  ["shapes::|count + 1", "shapes::count"],
  ['f"sum: {a.|b:>4}"', "a.b"],
  ["|items.pop_back()", "items"],
  ["items.|pop_back()", undefined],
  ["|make[=i32=]()", undefined],
  ["next().|size", undefined],
  ["items[next()].|size", undefined],
  ['println("|total")', undefined],
  ["x = 1; # |total", undefined],
  ["## x ## |total", "total"],
  ["a| + b", undefined],
];

for (const [line, expected] of CASES) {
  void test(`the path in ${line}`, () =>
    assert.equal(pathAt(linesWithoutComments(line.replace("|", ""))[0]!, line.indexOf("|"))?.text, expected));
}

void test("a line's names leave out fields, text and comments", () => {
  assert.deepEqual(linesWithoutComments('a.b = f"c {d} {{e}}" + g["h"]; # i').flatMap(namesIn), ["a", "d", "g"]);
});

void test("a comment may span lines, and a string or a line comment opens none", () => {
  const lines = linesWithoutComments('a ## b\r\n"c 😀\r\nd ## e "##" \'#\' g\n"open\nh # ## i\nj ## k\nl');
  assert.deepEqual(lines.map(namesIn), [["a"], [], ["e", "g"], [], ["h"], ["j"], []]);
  assert.deepEqual(pathAt(lines[2]!, 5), { text: "e", start: 5, end: 6 });
  assert.equal(pathAt(lines[2]!, 0), undefined);
});
