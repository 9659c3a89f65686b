import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import { writeFiles } from "../support/codeServer";
import { session } from "../support/session";
import { TestExplorer } from "../support/testExplorer";
import { eventually } from "../support/waiting";

const PRICES = `fn total(price: i32, count: i32) -> i32 {
    if (count < 0) {
        return 0;
    }
    return price + count;
}

test "two cost double" {
    assert(total(2, 2) == 4);
}

test "three cost triple" {
    assert(total(5, 3) == 15);
}
`;

const scenario = session("testing", {
  files: {
    "prices.xe": PRICES,
    "old/names.xe": 'test "加法 $(bug) *a*" {\n    println("\\u{1b}[2Jplain");\n}\n',
    "sum.xe": "total := 0;\nfor (i in 0..7) {\n    total += i;\n}\nprintln(total);\n",
  },
});

const PRICES_ROWS = ["prices.xe", "  two cost double", "  three cost triple"];
const ODD_NAME = "加法 $\u2060(bug) *a*";

scenario("the explorer lists files that are not open, and follows the disk and edits", async (code) => {
  const tests = await TestExplorer.open(code);
  await tests.shows("old", "  names.xe", `    ${ODD_NAME}`, ...PRICES_ROWS);
  fs.renameSync(path.join(code.folder, "old"), path.join(code.folder, "more"));
  writeFiles(code.folder, { "short.xe": 'test "brief" {}\n' });
  const lasting = ["more", "  names.xe", `    ${ODD_NAME}`, ...PRICES_ROWS];
  await tests.shows(...lasting, "short.xe", "  brief");

  await code.openSource("short.xe");
  await code.page.keyboard.insertText('test "unsaved" {}\n');
  await tests.shows(...lasting, "short.xe", "  unsaved", "  brief");
  await code.reset();
  await tests.shows(...lasting, "short.xe", "  brief");
  fs.rmSync(path.join(code.folder, "short.xe"));
  await tests.shows(...lasting);
});

scenario("a failure opens at its line with both values", async (code) => {
  const tests = await TestExplorer.open(code);
  const editor = await code.openSource("prices.xe");
  await code.command("Test: Run All Tests");
  await tests.hasState("two cost double", "passed");
  await tests.hasState("three cost triple", "failed");
  await tests.hasState("加法", "passed");
  const output = code.page.locator(".part.panel .xterm-rows");
  await output.filter({ hasText: "␛[2Jplain" }).filter({ hasText: "2 passed, 1 failed" }).waitFor();

  await code.command("View: Toggle Panel Visibility");
  await tests.row("three cost triple").click();
  const peek = editor.root.locator(".test-output-peek");
  await peek.locator(".editor.original .view-line", { hasText: /^15$/ }).waitFor();
  await peek.locator(".editor.modified .view-line", { hasText: /^8$/ }).waitFor();
  await code.cursorIsAt(13, 5);
});

scenario("the lens runs the unsaved fix", async (code) => {
  const tests = await TestExplorer.open(code);
  const editor = await code.openSource("prices.xe");
  await code.goTo(5, 18);
  await code.press("Delete", "*");
  // The lenses are drawn anew after an edit, which may swallow a click.
  await eventually(async (briefly) => {
    await editor.lens("Run test").nth(1).click(briefly);
    await tests.hasState("three cost triple", "passed", briefly);
  });
  assert.equal(fs.readFileSync(path.join(code.folder, "prices.xe"), "utf8"), PRICES);
});

scenario("coverage marks the line that never ran", async (code) => {
  const tests = await TestExplorer.open(code);
  const editor = await code.openSource("prices.xe");
  await tests.click("prices.xe", "Run Test with Coverage");
  await eventually(async () => {
    assert.match((await editor.linesUnder(".coverage-deco-gutter.coverage-deco-miss")).join("\n"), /^ *return 0;.*$/);
    assert.equal((await editor.linesUnder(".coverage-deco-gutter.coverage-deco-hit")).length, 2);
  });
});

scenario("a continuous run follows the disk, and an error in the source costs only its program", async (code) => {
  const tests = await TestExplorer.open(code);
  await code.command("Test: Clear Coverage");
  await code.command("Test: Start Continuous Run");
  await tests.hasState("加法", "passed");
  writeFiles(code.folder, { "prices.xe": PRICES.replace("+ count", "* missing") });
  await tests.hasState("three cost triple", "error");
  await tests.hasState("加法", "passed");
  writeFiles(code.folder, { "prices.xe": PRICES.replace("+", "*") });
  await tests.hasState("three cost triple", "passed");
  await code.command("Test: Stop Continuous Run");
  await code.page.getByRole("button", { name: "Start Continuous Run" }).first().waitFor();
});

scenario("results come as they are known, a hidden test is left out, and a run can be cancelled", async (code) => {
  const tests = await TestExplorer.open(code);
  const text = 'test "hidden" { panic("ran"); }\ntest "quick" {}\ntest "endless" { while (true) {} }\n';
  writeFiles(code.folder, { "slow.xe": text });
  await tests.row("slow.xe").locator(".monaco-tl-twistie").click();
  await tests.hide("hidden");
  await tests.click("slow.xe", "Run Test");
  await tests.hasState("quick", "passed");
  await tests.row("endless").locator(".codicon-loading").waitFor();
  const editor = await code.openSource("slow.xe");
  await editor.lens("Run test").nth(2).waitFor();
  assert.equal(await editor.lens("Stop").count(), 0);
  await code.command("Test: Cancel Test Run");
  await tests.hasState("endless", "skipped");
  await code.page.locator(".part.panel .xterm-rows", { hasText: "1 passed, 0 failed, 1 not run" }).waitFor();
});

scenario("a source action runs the project's tests, and no others", async (code) => {
  writeFiles(code.folder, {
    "app/xero.project.toml": 'modules = ["main.xe", "part.xe"]\n',
    "app/main.xe": 'test "first" {}\nfn main() { println(part::one()); }\n',
    "app/part.xe": 'test "second" {}\ntest "third" { assert(one() != 1); }\nfn one() -> i32 { return 1; }\n',
  });
  await code.openSource("main.xe");
  await code.sourceAction("Run the project's tests");
  await code.page.locator(".part.panel .xterm-rows", { hasText: "2 passed, 1 failed" }).waitFor();
});

scenario("a run with line counts shows them on their lines", async (code) => {
  const editor = await code.openSource("sum.xe");
  await code.command("Xero: Run with Line Counts");
  await code.terminalShows(/^21\n\[exited with status 0\]/);
  await editor.shows(/total \+= i;.*7×/);
});
