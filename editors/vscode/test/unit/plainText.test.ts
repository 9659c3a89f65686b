import assert from "node:assert/strict";
import { test } from "node:test";
import { asLabel, asTerminalLines, asText } from "../../src/testing/plainText";

test("ordinary text stays as it is", () => {
  const text = "加法 😀 *a* [b](c) <d> $e \\";
  assert.equal(asText(`${text}\n\t`), `${text}\n\t`);
  assert.equal(asLabel(text), text);
});

test("no control character reaches a terminal", () => {
  assert.equal(asText("\x1b[2J\x1b]0;title\x07\r\0\x7f\x9b2J"), "␛[2J␛]0;title␇␍␀\ufffd\ufffd2J");
});

test("a label is one line, with no icon", () => {
  assert.equal(asLabel("a\nb $(bug) \\$(x)"), "a␊b $\u2060(bug) \\$\u2060(x)");
});

test("a terminal gets whole lines", () => {
  assert.equal(asTerminalLines(""), "");
  assert.equal(asTerminalLines("a\nb\r\nc"), "a\r\nb\r\nc\r\n");
  assert.equal(asTerminalLines("a\n"), "a\r\n");
});
