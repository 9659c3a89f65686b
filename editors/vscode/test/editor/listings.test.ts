import assert from "node:assert/strict";
import { session } from "../support/session";
import { eventually } from "../support/waiting";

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

const scenario = session("listings", { files: { "squares.xe": SQUARES, "wrong.xe": "println(missing);\n" } });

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
