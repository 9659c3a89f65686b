import assert from "node:assert/strict";
import type { Locator } from "playwright-core";
import { writeFiles } from "../support/codeServer";
import type { Editor } from "../support/editor";
import { session } from "../support/session";
import { TestExplorer } from "../support/testExplorer";
import { eventually } from "../support/waiting";
import type { Workbench } from "../support/workbench";

const SHOP = `struct order { item: string; count: i32; }

fn main() {
    orders := [order { item = "tea", count = 4 }];
    orders.push_back(order { item = "rice", count = 2 });
    returned := 2;
    orders[1].count -= returned;
    for (sold in orders) {
        price := 60 / sold.count;
        println(sold.item, price);
    }
}
`;

const CHECKS = `test "costs \${price}" {
    price := 3;
    assert(price == 3);
}

test "is cheap" {
    price := 9;
    assert(price < 5);
}
`;

const scenario = session("debugging", {
  files: {
    "shop.xe": SHOP,
    "checks.xe": CHECKS,
    "echo.xe": 'while (xero::io::read_line() is option::some(line)) println(f"<{line}>");\nprintln("no more");\n',
  },
});

async function stopsAt(editor: Editor, line: RegExp): Promise<void> {
  await eventually(async () => assert.match((await editor.linesUnder(".debug-top-stack-frame-line")).join("\n"), line));
}

function consoleRow(code: Workbench, text: string): Locator {
  return code.page.locator(".repl .monaco-list-row", { hasText: text }).first();
}

function ends(code: Workbench): Promise<void> {
  return code.page.locator(".debug-toolbar").waitFor({ state: "hidden" });
}

async function stop(code: Workbench): Promise<void> {
  await code.press("Shift+F5");
  await ends(code);
}

async function chooseLastChange(code: Workbench, target: Locator): Promise<void> {
  await eventually(async (briefly) => {
    await target.click({ ...briefly, button: "right", position: { x: 20, y: 18 } });
    await code.page.getByRole("menuitem", { name: "Go to Last Change" }).hover(briefly);
  });
  await code.page.screenshot({ path: "dist/results/debugging/for-the-manual.png" });
  await code.press("Enter");
}

scenario("F5 stops at a fault, and Go to Last Change finds its cause", async (code) => {
  const editor = await code.openSource("shop.xe");
  await code.press("F5");
  await editor.root.locator(".exception-widget", { hasText: "division-by-zero" }).waitFor();
  await editor.shows(/sold\.count;.*sold = .*count = 0/);

  const variables = code.page.locator(".debug-variables .monaco-list-row");
  await variables.filter({ hasText: /^orders/ }).click();
  await variables.filter({ hasText: /^\[1\]/ }).click();
  await chooseLastChange(code, variables.filter({ hasText: /^count/ }));
  await stopsAt(editor, /count -= returned;.*returned = 2/);

  await code.goTo(7, 16);
  await code.command("Debug: Show Hover");
  await code.page.locator(".debug-hover-widget .value", { hasText: /^2$/ }).waitFor();
  await code.goTo(7, 25);
  await code.command("Xero: Go to Last Change");
  await stopsAt(editor, /returned.*:= 2/);
  await stop(code);
});

scenario("an untitled buffer stops at a breakpoint, and a restart takes its new text", async (code) => {
  await code.command("File: New Untitled Text File");
  const editor = code.editor("Untitled-1");
  await editor.root.waitFor();
  await code.command("Change Language Mode");
  await code.pick("Xero", "Xero");
  await code.page.keyboard.insertText("n := 41;\nprintln(n);");
  await editor.lens("Debug").waitFor();
  await code.press("F9");
  await editor.root.locator(".codicon-debug-breakpoint").waitFor();
  await code.press("F5");
  await stopsAt(editor, /println.*n = 41/);
  await code.goTo(1, 1);
  await code.press("End", "ArrowLeft", "7", "Control+Shift+F5");
  await stopsAt(editor, /println.*n = 417/);

  await code.goTo(1, 1);
  await code.press("End", "ArrowLeft", "+", "Control+Shift+F5");
  await consoleRow(code, "error[").locator(".source", { hasText: "Untitled-1:1" }).waitFor();
  await ends(code);
});

scenario("compile errors and typed input go through the console", async (code) => {
  const editor = await code.openSource("echo.xe");
  await code.press("Control+End");
  await code.page.keyboard.insertText("missing();");
  await editor.root.locator(".squiggly-error").waitFor();
  await code.press("F5");
  await consoleRow(code, "error[undefined-name]").locator(".source", { hasText: "echo.xe:3" }).waitFor();
  await ends(code);
  assert.equal(await code.page.locator(".monaco-dialog-box").count(), 0);

  await code.open("echo.xe");
  await code.press("Control+Shift+k");
  await editor.root.locator(".squiggly-error").waitFor({ state: "detached" });
  await eventually(async (briefly) => {
    await editor.lens("Debug").click(briefly);
    await code.page.locator(".debug-toolbar").waitFor(briefly);
  });
  await code.page.locator(".repl-input-wrapper .monaco-editor.focused").waitFor();
  await code.page.keyboard.insertText("你好");
  await code.press("Enter");
  await consoleRow(code, "<你好>").waitFor();
  await code.press("Enter");
  await consoleRow(code, "<>").waitFor();
  await code.press("Control+d");
  await consoleRow(code, "no more").waitFor();
  await ends(code);
});

scenario("tests are debugged one after the other, and get their results", async (code) => {
  const editor = await code.openSource("checks.xe");
  await editor.lens("Debug test").nth(1).waitFor();
  const tests = await TestExplorer.open(code);
  await tests.click("checks.xe", "Debug Test");
  await stopsAt(editor, /assert\(price < 5\).*price = 9/);
  await stop(code);
  await TestExplorer.open(code);
  await tests.shows("checks.xe: failed", "  costs ${price}: passed", "  is cheap: failed");

  await editor.lens("Debug test").nth(1).click();
  await stopsAt(editor, /assert\(price < 5\)/);
  await stop(code);
});

scenario("launch.json names a program and its input", async (code) => {
  const entry = { type: "xero", request: "launch", name: "Echo", program: "echo.xe", stdin: "given\n" };
  writeFiles(code.folder, { ".vscode/launch.json": JSON.stringify({ configurations: [entry] }) });
  await code.pick("debug Echo", "Echo", () => code.press("Control+p"));
  await consoleRow(code, "<given>").waitFor();
});
