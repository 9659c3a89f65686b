import assert from "node:assert/strict";
import { test } from "node:test";
import { LineEditor } from "../../src/run/lineEditor";
import type { Input } from "../../src/server/protocol";

function typing(data: string) {
  const seen = { echoed: "", sent: [] as Input[], interrupts: 0 };
  new LineEditor({
    echo: (text) => (seen.echoed += text),
    send: (input) => seen.sent.push(input),
    interrupt: () => (seen.interrupts += 1),
  }).type(data);
  return seen;
}

void test("a line is echoed at once, and sent at Enter", () => {
  assert.deepEqual(typing("a\tb\rc"), { echoed: "a b\nc", sent: [{ text: "a\tb\n" }], interrupts: 0 });
});

void test("pasted lines may end in any way", () => {
  assert.deepEqual(typing("a\r\nb\nc\r").sent, [{ text: "a\n" }, { text: "b\n" }, { text: "c\n" }]);
});

void test("Backspace erases a whole character, and never the program's prompt", () => {
  const { echoed, sent } = typing("\x7f😀中\x7f\x7fa\r");
  assert.equal(echoed, `😀中${"\b \b".repeat(4)}a\n`);
  assert.deepEqual(sent, [{ text: "a\n" }]);
});

void test("Ctrl+U erases the line", () => {
  assert.deepEqual(typing("abc\x15d\r").sent, [{ text: "d\n" }]);
});

void test("arrow and function keys do nothing", () => {
  assert.equal(typing("a\x1b[A\x1b[1;5D\x1bOPb\x1b").echoed, "ab");
});

void test("Ctrl+D sends what is typed, or else ends the input, after which only Ctrl+C counts", () => {
  const sent = [{ text: "a" }, { end: true }];
  assert.deepEqual(typing("a\x04\x04b\r\x03"), { echoed: "a^C", sent, interrupts: 1 });
});
