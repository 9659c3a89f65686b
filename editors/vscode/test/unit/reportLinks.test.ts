import assert from "node:assert/strict";
import { test } from "node:test";
import { reportLinks } from "../../src/run/reportLinks";

function links(line: string) {
  return reportLinks(line).map(({ startIndex, length, target }) => [
    line.slice(startIndex, startIndex + length),
    target,
  ]);
}

void test("a fault links its place and its code, and nothing in its message", () => {
  assert.deepEqual(links("my 文件.xe:2:12: runtime error[panic]: b.xe:1:1: runtime error[other]: x"), [
    ["my 文件.xe:2:12", { file: "my 文件.xe", line: 2, column: 12 }],
    ["panic", "panic"],
  ]);
});

void test("a call links its place, whose name may have colons", () => {
  assert.deepEqual(links("  in `get`, called at untitled:Untitled-1:6:13"), [
    ["untitled:Untitled-1:6:13", { file: "untitled:Untitled-1", line: 6, column: 13 }],
  ]);
});

void test("a compile error links its code and its place", () => {
  assert.deepEqual(links("error[type-mismatch]: expected `i32`"), [["type-mismatch", "type-mismatch"]]);
  assert.deepEqual(links(String.raw`  --> c:\a b\g.xe:10:3`), [
    [String.raw`c:\a b\g.xe:10:3`, { file: String.raw`c:\a b\g.xe`, line: 10, column: 3 }],
  ]);
});

void test("ordinary output has no links", () => {
  assert.deepEqual(links("finished at 12:30:59: no error[s]"), []);
});
