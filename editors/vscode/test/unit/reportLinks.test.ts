import assert from "node:assert/strict";
import { test } from "node:test";
import { reportLinks } from "../../src/run/reportLinks";
import type { RunResult } from "../../src/server/protocol";

function links(line: string, result: RunResult) {
  return reportLinks(line, result).map(({ startIndex, length, target }) => [
    line.slice(startIndex, startIndex + length),
    typeof target === "string" ? target : [target.uri, target.line, target.column],
  ]);
}

function place(file: string, line: number, column: number) {
  return { file, uri: `uri of ${file}`, line, column };
}

const FAULTED: RunResult = {
  exitCode: 101,
  fault: {
    code: "panic",
    ...place("my 文件.xe", 2, 12),
    calls: [place("b.xe", 6, 1), place("b.xe", 6, 13), place("untitled:b.xe", 6, 13), {}],
  },
};

void test("a fault links its place and its code, and nothing in its message", () => {
  assert.deepEqual(links("my 文件.xe:2:12: runtime error[panic]: b.xe:6:1: runtime error[other]: x", FAULTED), [
    ["my 文件.xe:2:12", ["uri of my 文件.xe", 2, 12]],
    ["panic", "panic"],
  ]);
});

void test("a call links its own place, though another's is part of it", () => {
  assert.deepEqual(links("  in `get`, called at b.xe:6:13", FAULTED), [["b.xe:6:13", ["uri of b.xe", 6, 13]]]);
  assert.deepEqual(links("  in `get`, called at untitled:b.xe:6:13", FAULTED), [
    ["untitled:b.xe:6:13", ["uri of untitled:b.xe", 6, 13]],
  ]);
});

void test("a compile error links its code, its place and its notes", () => {
  const file = String.raw`c:\a b\g.xe`;
  const errors = [{ code: "type-mismatch", ...place(file, 10, 3), notes: [place("b.xe", 1, 1)] }];
  const result = { exitCode: 1, errors };
  assert.deepEqual(links("error[type-mismatch]: expected `i32`", result), [["type-mismatch", "type-mismatch"]]);
  assert.deepEqual(links(`  --> ${file}:10:3`, result), [[`${file}:10:3`, [`uri of ${file}`, 10, 3]]]);
  assert.deepEqual(links("  --> b.xe:1:1", result), [["b.xe:1:1", ["uri of b.xe", 1, 1]]]);
});

void test("output that only looks like a report has no links", () => {
  assert.deepEqual(links("a.xe:1:1: runtime error[panic]: no", { exitCode: 101 }), []);
  assert.deepEqual(links("finished at 12:30:59: no error[s]", FAULTED), []);
});
