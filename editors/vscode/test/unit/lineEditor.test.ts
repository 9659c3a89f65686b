import assert from "node:assert/strict";
import { test } from "node:test";
import { LineEditor } from "../../src/run/lineEditor";
import type { Input } from "../../src/server/protocol";

const [UP, DOWN, RIGHT, LEFT, HOME, END, DELETE] = ["A", "B", "C", "D", "H", "F", "3~"].map((key) => `\x1b[${key}`);

function typing(data: string, history: string[] = []) {
  const seen = { echoed: "", line: "", sent: [] as Input[], interrupts: 0 };
  new LineEditor(history, {
    showLine: ({ before, after }) => (seen.line = `${before}|${after}`),
    echo: (text) => (seen.echoed += text),
    send: (input) => seen.sent.push(input),
    interrupt: () => (seen.interrupts += 1),
  }).type(data);
  return seen;
}

void test("a line is shown at once, and sent at Enter", () => {
  assert.deepEqual(typing("a\tb\rc"), { echoed: "a\tb\n", line: "c|", sent: [{ text: "a\tb\n" }], interrupts: 0 });
});

void test("pasted lines may end in any way", () => {
  assert.deepEqual(typing("a\r\nb\nc\r").sent, [{ text: "a\n" }, { text: "b\n" }, { text: "c\n" }]);
});

void test("Backspace erases a whole character, and never the program's prompt", () => {
  assert.deepEqual(typing("\x7f😀中e\u0301\x7f\x7f\x7fa\r").sent, [{ text: "a\n" }]);
});

void test("Ctrl+U erases the line", () => {
  assert.deepEqual(typing("abc\x15d\r").sent, [{ text: "d\n" }]);
});

void test("function keys do nothing", () => {
  assert.equal(typing("a\x1b[24~\x1bOPb\x1b").line, "ab|");
});

void test("the cursor moves by whole characters, and stays in the line", () => {
  assert.equal(typing(`a😀中${LEFT}${LEFT}x`).line, "ax|😀中");
  assert.equal(typing(`😀中${HOME}${LEFT}${RIGHT}${DELETE}${DELETE}`).line, "😀|");
  assert.equal(typing(`ab${HOME}\x7f${END}${RIGHT}c`).line, "abc|");
  assert.deepEqual(typing(`ac${LEFT}b\r`).sent, [{ text: "abc\n" }]);
});

void test("with Ctrl, keys move and erase by words", () => {
  assert.equal(typing("one two three \x17\x1b[1;5D").line, "one |two ");
  assert.equal(typing(`one two three${HOME}\x1b[1;5C\x1bd`).line, "one| three");
});

void test("Up and Down go through earlier lines, and back to the unfinished one", () => {
  const history: string[] = [];
  typing("one\rtwo\rtwo\r\r", history);
  assert.deepEqual(history, ["one", "two"]);
  assert.equal(typing(`new${UP}${UP}${UP}`, history).line, "one|");
  assert.equal(typing(`new${UP}${DOWN}${DOWN}`, history).line, "new|");
});

void test("Ctrl+D sends what is typed, or else ends the input, after which only Ctrl+C counts", () => {
  const sent = [{ text: "a" }, { end: true }];
  assert.deepEqual(typing("a\x04\x04b\r\x03"), { echoed: "a^C", line: "|", sent, interrupts: 1 });
});
