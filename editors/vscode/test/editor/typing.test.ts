import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import type { Editor } from "../support/editor";
import { session } from "../support/session";
import { eventually } from "../support/waiting";
import type { Workbench } from "../support/workbench";

const PROGRAM = `use xero::io
use xero::str

# 颜色, kept in an array[=color
enum color {
    red;
    green;
}

struct point {
    x: i32;
    tint: color;
}

fn total(rows: array[=array[=i32=]=]) -> i32 {
    sum: i32 = 0;
    for (row in rows) {
        for (cell in row) sum += cell;
    }
    return sum;
}

fn main() {
    names: map[=string, array[=i32=]=];
    names["[=一"] = [1, 2];
    p := point { x = total([[1], [2]]), tint = color::red };
    if (p.x >= 3 && p.tint == color::red) {
        println(f"{p.x} of {names.len()}");
    }
}`;

const scenario = session("typing", {
  files: {
    "empty.xe": "",
    "words.xe": "# reddish\nenum color {\n    \n}\n",
    "two.xe": "a: array\nb: array",
    "library.xe": "println(xero::math::sqrt(2.0));\n",
    "xero/own.xe": "# mine\n",
    "xero/xero.package.toml": 'name = "xero"\n',
    "broken.xe": "fn main() {\nprintln(1 +);\n}\n",
    "sum.xe": "fn main() {\n    n := 2;\n    println(n * 3 + 1);\n}\n",
    "calls.xe": 'fn twice(n: i32) -> i32 { return n * 2; }\r\n\r\nprintln(twice(1 + 2), "倍");\r\n',
  },
  settings: { "xero.inlayHints.bareTypes": false, "xero.inlayHints.variableTypes": false },
});

const HUMAN = { delay: 70 };

function suggestion(editor: Editor, label: string) {
  return editor.root.locator(".suggest-widget.visible .monaco-list-row", { hasText: label }).first();
}

/** Waits until the grammar colours it, since VS Code closes and indents nothing before that. */
async function openEmpty(code: Workbench): Promise<Editor> {
  const editor = await code.openSource("empty.xe");
  await editor.typingGives('"(', '"()"');
  await code.press("Control+a", "Delete");
  return editor;
}

/** VS Code closes and indents only while its colouring keeps up, so Delete takes away a brace that it may have closed. */
async function typeLines(code: Workbench, [line, ...later]: string[], delay: number): Promise<void> {
  if (line !== undefined) {
    await code.page.keyboard.type(line, { delay });
    await code.press(...(line.endsWith("{") ? ["Delete", "Enter"] : ["Enter"]));
    await typeLines(code, later, delay);
  }
}

function unindented(text: string): string[] {
  return text
    .trimEnd()
    .split("\n")
    .map((line) => line.trim());
}

scenario("Enter after a whole name starts a line, and after part of one completes it", async (code) => {
  const editor = await openEmpty(code);
  await code.page.keyboard.type("use xero::io", HUMAN);
  await suggestion(editor, "io").waitFor();
  await code.page.keyboard.type("\nuse xero::st", HUMAN);
  await suggestion(editor, "str").waitFor();
  await code.page.keyboard.press("Enter");
  await editor.shows(/^use xero::io\nuse xero::str$/);
});

scenario("neither words nor snippets are offered for a new name", async (code) => {
  const editor = await code.openSource("words.xe");
  await code.goTo(3, 5);
  await code.page.keyboard.type("red", HUMAN);
  await code.page.keyboard.press("Control+Space");
  await editor.root.locator(".suggest-widget", { hasText: "No suggestions" }).waitFor();
  await code.press("Enter");
  await editor.shows(/\n {4}red\n *\n}/);
  await code.press("Control+End");
  await code.page.keyboard.type("readl", HUMAN);
  await suggestion(editor, "readlines").waitFor();
  await code.press("Tab");
  await editor.shows(/while \(xero::io::read_line/);
});

scenario("type brackets close, offer types, nest and are typed over", async (code) => {
  const { keyboard } = code.page;
  const editor = await openEmpty(code);
  await keyboard.type("a: array[=", HUMAN);
  await editor.shows(/^a: array\[==\]$/);
  await suggestion(editor, "bool").waitFor();
  await keyboard.type("array[=", HUMAN);
  await editor.shows(/^a: array\[=array\[==\]=\]$/);
  await keyboard.type('i32=]=] = [[1]]; b := "[="; # [=', HUMAN);
  await editor.shows(/^a: array\[=array\[=i32=\]=\] = \[\[1\]\]; b := "\[="; # \[=$/);
});

scenario("type brackets follow Backspace and undo, at several cursors", async (code) => {
  const editor = await code.openSource("two.xe");
  await code.press("End", "Control+Shift+ArrowDown");
  await code.page.keyboard.type("[=", HUMAN);
  await editor.shows(/^a: array\[==\]\nb: array\[==\]$/);
  await code.press("Backspace");
  await editor.shows(/^a: array\[\]\nb: array\[\]$/);
  await code.press("Control+z");
  await editor.shows(/^a: array\[==\]\nb: array\[==\]$/);
  await code.press("Backspace");
  await editor.shows(/^a: array\[\]\nb: array\[\]$/);
  await code.press("Backspace");
  await editor.shows(/^a: array\nb: array$/);
  await code.press("[", "=", "Backspace", "Backspace");
  await code.page.keyboard.type("[=i8=];", HUMAN);
  await editor.shows(/^a: array\[=i8=\];\nb: array\[=i8=\];$/);
});

scenario("an input method composes between type brackets", async (code) => {
  const editor = await openEmpty(code);
  const browser = await code.page.context().newCDPSession(code.page);
  await code.page.keyboard.type("a: array[=", HUMAN);
  await browser.send("Input.imeSetComposition", { text: "dian", selectionStart: 4, selectionEnd: 4 });
  await editor.shows(/\[=dian=\]/);
  await browser.send("Input.insertText", { text: "点" });
  await code.page.keyboard.type("=];", HUMAN);
  await editor.shows(/^a: array\[=点=\];$/);
});

scenario("completing a generic type brings its brackets, which are typed over", async (code) => {
  const { keyboard } = code.page;
  const editor = await openEmpty(code);
  await keyboard.type("a: ma", HUMAN);
  await suggestion(editor, "map").waitFor();
  await keyboard.press("Tab");
  await editor.shows(/^a: map\[==\]$/);
  await keyboard.type("i32, arra", HUMAN);
  await suggestion(editor, "array").waitFor();
  await keyboard.press("Tab");
  await keyboard.type("bool=]=];");
  await editor.shows(/^a: map\[=i32, array\[=bool=\]=\];$/);
});

for (const [pace, delay] of Object.entries({ "at a human pace": 50, fast: 0 })) {
  scenario(`a program that is typed ${pace} is what was typed`, async (code) => {
    const file = path.join(code.folder, "empty.xe");
    await openEmpty(code);
    await typeLines(code, unindented(PROGRAM), delay);
    await code.press("Control+s");
    await eventually(() => assert.deepEqual(unindented(fs.readFileSync(file, "utf8")), unindented(PROGRAM)));
    await code.press("Control+a", "Delete", "Control+s");
    await eventually(() => assert.equal(fs.readFileSync(file, "utf8"), ""));
  });
}

scenario("the library is read-only, but not a package that has its name", async (code) => {
  const own = await code.openSource("own.xe");
  await code.page.keyboard.type("# all\n");
  await own.shows(/^# all\n# mine/);
  await code.openSource("library.xe");
  await code.goTo(1, 22);
  await code.press("F12");
  await code.editor("math.xe").shows(/fn sqrt/);
  await code.press("x");
  await code.page.locator(".monaco-editor-overlaymessage", { hasText: /read-only/ }).waitFor();
});

scenario("formatting says which syntax error is in its way", async (code) => {
  await code.openSource("broken.xe");
  await code.command("Format Document");
  await code.notification("Not formatted, because of a syntax error at broken.xe:2:").waitFor();
});

for (const [what, expected] of [
  ["variable", /triple: i32 = n \* 3;\n +println\(triple \+ 1\)/],
  ["function", /println\(triple\(n\) \+ 1\)[^]*fn triple\(/],
] as const) {
  scenario(`extracting a ${what} starts a rename`, async (code) => {
    const editor = await code.openSource("sum.xe");
    await code.goTo(3, 13);
    await code.press(...Array.from("n * 3", () => "Shift+ArrowRight"));
    await eventually(async (briefly) => {
      await code.command("Refactor...");
      await code.page
        .locator(".action-widget .monaco-list-row", { hasText: `Extract into a ${what}` })
        .waitFor(briefly);
    });
    await code.press(...(what === "function" ? ["ArrowDown", "Enter"] : ["Enter"]));
    await code.page.locator(".rename-box input:focus").waitFor();
    await code.page.keyboard.type("triple\n", HUMAN);
    await editor.shows(expected);
  });
}

scenario("inlining a call gets its edits once it is picked", async (code) => {
  const editor = await code.openSource("calls.xe");
  await code.goTo(3, 10);
  await eventually(async (briefly) => {
    await code.command("Refactor...");
    await code.page
      .locator(".action-widget .monaco-list-row.focused", { hasText: "Inline this call" })
      .waitFor(briefly);
  });
  await code.press("Enter");
  await editor.shows(/println\(\(1 \+ 2\) \* 2, "倍"\);/);
});
