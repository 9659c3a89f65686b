import assert from "node:assert/strict";
import { test } from "node:test";
import { leftoversAfter, type Stretch } from "../../src/typing/leftovers";

/** Types at each `|`, and takes out what is left over only after the last key. `\b` is Backspace. */
function afterTyping(marked: string, keys: string): string {
  let pieces = marked.split("|");
  let leftovers: Stretch[] = [];
  for (const key of keys) {
    const [rangeLength, text] = key === "\b" ? [1, ""] : [0, key];
    const before = pieces.slice(0, -1);
    const changes = before.map((_, index) => {
      return { rangeOffset: before.slice(0, index + 1).join("").length - rangeLength, rangeLength, text };
    });
    pieces = before.map((piece) => piece.slice(0, piece.length - rangeLength) + text).concat(pieces.slice(-1));
    leftovers = leftoversAfter(pieces.join(""), changes.toReversed(), leftovers);
  }
  const isKept = (_: string, offset: number) => !leftovers.some(({ start, end }) => start <= offset && offset < end);
  return pieces.join("").split("").filter(isKept).join("");
}

const CASES: [string, string, string][] = [
  ["a: array[=|=]", "\b", "a: array[]"],
  ["a: array[=|=]", "\b\b", "a: array"],
  ["a: array[=|=]", "\b0", "a: array[0]"],
  ["a: array[=i|=]", "\b", "a: array[==]"],
  ["a: array[=|=]", "i32=] = [1];", "a: array[=i32=] = [1];"],
  ["a: array[=ptr[=|=]=]", "i8=]=];", "a: array[=ptr[=i8=]=];"],
  ["a: array[=ptr[=|=]=]", "i8=]", "a: array[=ptr[=i8=]=]"],
  ["a: array[=ptr[=i8|=]", "=]", "a: array[=ptr[=i8=]=]"],
  ["a: ptr[=|=]; b: ptr[=|=]\r\nc: ptr[=|=]", "i8=]", "a: ptr[=i8=]; b: ptr[=i8=]\r\nc: ptr[=i8=]"],
  ['f("😀#[=", g[=|=]', "\b", 'f("😀#[=", g[]'],
  ['"[=|=]" # [=|=]\n##\n[=|=]', "\b", '"[=]" # [=]\n##\n[=]'],
  ['"[=|=]"', "=]", '"[==]=]"'],
];

for (const [marked, keys, expected] of CASES) {
  void test(`${JSON.stringify(keys)} in ${JSON.stringify(marked)}`, () =>
    assert.equal(afterTyping(marked, keys), expected));
}
