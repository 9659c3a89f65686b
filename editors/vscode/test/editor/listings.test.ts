import assert from "node:assert/strict";
import { writeFiles } from "../support/codeServer";
import { session } from "../support/session";
import { eventually } from "../support/waiting";
import type { Workbench } from "../support/workbench";

const SQUARES = `# The sum of the first squares.
fn square(n: i32) -> i32 {
    return n * n;
}

fn total(count: i32) -> i32 {
    sum: i32 = 1234;
    for (i in 0..count) {
        sum += square(i);
    }
    return sum;
}

fn main() {
    println(total(10));
}
`;

const scenario = session("listings", {
  files: {
    "squares.xe": SQUARES,
    "wrong.xe": "println(missing);\n",
    "user.xe": "fn main() {\n    println(limits::MOST);\n}\n",
    "limits.xe": "const MOST: i32 = 1111;\n",
    "folder/before.xe": "fn main() {\n    println(4444);\n}\n",
  },
});

async function rename(code: Workbench, entry: string, typed: string): Promise<void> {
  await code.page.getByRole("treeitem", { name: entry, exact: true }).click();
  await code.page.keyboard.press("F2");
  await code.page.locator(".explorer-item input:focus").waitFor();
  await code.page.keyboard.type(`${typed}\n`, { delay: 30 });
}

scenario("the IR starts at the user's code, and the cursor links both panes", async (code) => {
  const source = await code.openSource("squares.xe");
  await code.command("Xero: Show IR");
  const listing = code.editor("squares.ll");
  await listing.shows(/^(.*\n){0,2}define i32 @"squares::square"/);
  await eventually(async () => assert.notEqual(await listing.colourOf("define"), await listing.colourOf("entry")));

  await code.goTo(7, 5);
  await eventually(async () => assert.match((await listing.markedLines()).join("\n"), /^store i32 1234/m));
  await code.goTo(3, 5);
  await eventually(async () => assert.match((await listing.markedLines()).join("\n"), /= mul i32/));

  await code.goTo(7, 5);
  await listing.token("1234").click();
  await code.page.keyboard.type("x");
  await code.page.locator(".monaco-editor-overlaymessage", { hasText: "read-only" }).waitFor();
  await code.page.keyboard.press("Control+Home");
  await eventually(async () => assert.deepEqual(await source.markedLines(), []));
  await listing.find("mul i32");
  await eventually(async () => assert.deepEqual(await source.markedLines(), ["return n * n;"]));
});

scenario("the IR follows edits, and is dimmed while they are wrong", async (code) => {
  await code.openSource("squares.xe");
  await code.command("Xero: Show Optimised IR");
  const listing = code.editor("squares.O2.ll");
  await listing.shows(/mul i32 %n\S*, %n/);
  await code.goTo(3, 17);
  await code.page.keyboard.insertText(" + ");
  const dimmed = listing.root.locator('.view-line [class*="TextEditorDecorationType"]').first();
  await dimmed.waitFor();
  await code.page.keyboard.insertText("777");
  await dimmed.waitFor({ state: "detached" });
  await eventually(async () => assert.match((await listing.markedLines()).join("\n"), /add .*777/));
});

scenario("the IR follows a closed module on disk, even once its own source is closed", async (code) => {
  await code.openSource("user.xe");
  await code.command("Xero: Show IR");
  const listing = code.editor("user.ll");
  await listing.shows(/1111/);
  writeFiles(code.folder, { "limits.xe": "const MOST: i32 = 2222;\n" });
  await listing.shows(/2222/);

  await code.goTo(2, 25);
  await code.page.keyboard.type("*2", { delay: 30 });
  await listing.shows(/4444|mul i32 2222/);
  await code.command("View: Revert and Close Editor");
  await listing.shows(/\(i\d+ 2222|ext i32 2222/);
  writeFiles(code.folder, { "limits.xe": "const MOST: i32 = 3333;\n" });
  await listing.shows(/3333/);
  writeFiles(code.folder, { "limits.xe": "" });
  await listing.root.locator('.view-line [class*="TextEditorDecorationType"]').first().waitFor();
});

scenario("the IR follows a file that is renamed, and its folder", async (code) => {
  await code.openSource("before.xe");
  await code.command("Xero: Show Assembly");
  await code.editor("before.s").shows(/4444/);
  await code.command("Xero: Show IR");
  await code.editor("before.ll").shows(/4444/);
  const views = () => code.page.locator(".editor-group-container").nth(1).locator(".tab .label-name").allTextContents();

  await rename(code, "before.xe", "after");
  const listing = code.editor("after.ll");
  await listing.shows(/4444/);
  await eventually(async () => assert.deepEqual((await views()).toSorted(), ["after.ll", "after.s"]));
  await rename(code, "folder", "moved");
  await listing.root.and(code.page.locator('[data-uri*="moved"]')).waitFor();

  await code.editor("after.xe").token("4444").dblclick();
  await code.page.keyboard.type("5555", { delay: 30 });
  await listing.shows(/5555/);
  await eventually(async () => assert.match((await listing.markedLines()).join("\n"), /5555/));
  assert.equal((await views()).length, 2);
});

scenario("assembly is linked too", async (code) => {
  await code.openSource("squares.xe");
  await code.goTo(3, 5);
  await code.command("Xero: Show Assembly");
  const listing = code.editor("squares.s");
  await listing.shows(/"squares::square":/);
  await eventually(async () => assert.match((await listing.markedLines()).join("\n"), /mul/));
});

scenario("a file that has never compiled shows its errors", async (code) => {
  await code.openSource("wrong.xe");
  await code.command("Xero: Show IR");
  await code.editor("wrong.ll").shows(/^; error\[undefined-name\]/);
});

scenario("optimiser notes appear on their lines", async (code) => {
  const editor = await code.openSource("squares.xe");
  await code.command("Xero: Show Optimiser Notes");
  await editor.shows(/sum \+= square\(.*inlined/);
});
