import assert from "node:assert/strict";
import { session } from "../support/session";
import { eventually } from "../support/waiting";

const scenario = session("editing", {
  files: {
    ".vscode/settings.json": "{}",
    "wrong.xe": 'fn main() {\n    println("é😀", missing);\n}\n',
    "shapes.xe": "# Width times height.\nfn area(width: i32, height: i32) -> i32 {\n    return width * height;\n}\n",
    "room.xe": "fn main() {\n    sizes: array = [3, 4];\n    println(shapes::area(sizes[0], sizes[1]));\n    \n}\n",
    "empty.xe": "",
    "notes.md": "# Notes\n\nplain\n\n```xero\nwhile (busy) {} # remark\n```\n\nelif afterwards\n",
    "game/xero.project.toml": 'name = "game"\nmodules = ["gone.xe"]\n',
  },
});

// First, so that no Xero file has started the server.
scenario("a project file gets diagnostics", async (code) => {
  const editor = await code.openSource("xero.project.toml");
  await eventually(async () => assert.deepEqual(await editor.linesUnder(".squiggly-error"), ['modules = ["gone.xe"]']));
});

scenario("a diagnostic covers its name, and goes once that is mended", async (code) => {
  const editor = await code.openSource("wrong.xe");
  const squiggle = editor.root.locator(".squiggly-error");
  await squiggle.waitFor();
  await code.page.keyboard.press("F8");
  await code.cursorIsAt(2, 19);
  await code.page.keyboard.press("Escape");
  await code.page.keyboard.press("Control+Delete");
  await code.page.keyboard.type("1");
  await editor.shows(/, 1\);/);
  await squiggle.waitFor({ state: "detached" });
});

scenario("a diagnostic's code opens its explanation", async (code) => {
  const editor = await code.openSource("wrong.xe");
  await editor.root.locator(".squiggly-error").waitFor();
  await editor.find("miss");
  const hover = await editor.hover("undefined-name");
  await hover.locator("a", { hasText: "undefined-name" }).click();
  await code.preview().getByRole("heading", { name: "undefined-name" }).waitFor();
  await code.preview().getByRole("heading", { name: "Right" }).waitFor();
  await code.preview().locator("pre .hljs-keyword").first().waitFor();
});

scenario("hover shows a coloured signature and its documentation", async (code) => {
  const editor = await code.openSource("room.xe");
  await code.goTo(3, 22);
  const hover = await editor.hover("Width times height.");
  await eventually(async () => {
    const tokens = hover.locator(".monaco-tokenized-source span");
    assert.match((await tokens.allTextContents()).join(""), /area\(width:\si32,\sheight:\si32\)/);
    const colours = await tokens.evaluateAll((spans) => spans.map((span) => getComputedStyle(span).color));
    assert.ok(new Set(colours).size >= 4);
  });
});

scenario("definition leads to another module", async (code) => {
  await code.openSource("room.xe");
  await code.goTo(3, 22);
  await code.page.keyboard.press("F12");
  await code.editor("shapes.xe").shows(/fn area/);
  await code.cursorIsAt(2, 4);
});

scenario("completion offers methods", async (code) => {
  const editor = await code.openSource("room.xe");
  await code.goTo(4, 5);
  await code.page.keyboard.type("sizes.push_b");
  await eventually(async (briefly) => {
    await code.page.keyboard.press("Control+Space");
    await editor.root.locator(".suggest-widget .focused", { hasText: "push_back" }).waitFor(briefly);
  });
  await code.page.keyboard.press("Tab");
  await editor.shows(/sizes\.push_back\(/);
});

scenario("rename changes every use", async (code) => {
  const editor = await code.openSource("shapes.xe");
  await code.goTo(3, 13);
  await code.page.keyboard.press("F2");
  await code.page.locator(".rename-box input:focus").fill("breadth");
  await code.page.keyboard.press("Enter");
  await editor.shows(/fn area\(breadth: i32.*\n +return breadth \* height;/);
});

scenario("inlay hints follow their setting", async (code) => {
  const editor = await code.openSource("room.xe");
  await editor.shows(/sizes: array\[=i32=\] =/);
  code.configure({ "xero.inlayHints.bareTypes": false });
  await editor.shows(/sizes: array =/);
});

scenario("typing indents, closes brackets and comments lines", async (code) => {
  const editor = await code.openSource("empty.xe");
  await editor.typingGives(
    "fn main() {\nrows: array[=array[=i32=]=];",
    "fn main() {\n    rows: array[=array[=i32=]=];\n}",
  );
  await code.page.keyboard.press("Control+/");
  await editor.shows(/\n {4}# rows/);
  await editor.typingGives('macro padded(x) =>\nf"{x:>3', 'macro padded(x) =>\n    f"{x:>3}"');
});

scenario("Markdown's Xero blocks are coloured", async (code) => {
  const editor = await code.open("notes.md");
  await eventually(async () => {
    const colours = await Promise.all(["plain", "while", "remark"].map((text) => editor.colourOf(text)));
    assert.equal(new Set(colours).size, 3);
    assert.equal(await editor.colourOf("elif"), colours[0]);
  });
});
