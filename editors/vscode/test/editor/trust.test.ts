import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import { SERVER } from "../support/codeServer";
import { session } from "../support/session";
import { eventually } from "../support/waiting";

const WORKSPACE_SERVER = `#!/bin/sh\ntouch "$0.started"\nexec "${SERVER}"\n`;

const scenario = session("trust", {
  isUntrusted: true,
  settings: { "xero.runOnSave": true },
  files: {
    "hello.xe": "fn main() {\n    sizes: array = [6, 7];\n    println(sizes[0] * sizes[1]);\n}\n",
    "checks.xe": 'test "leaves a mark" {\n    assert(xero::io::write_file("mark", ""));\n}\n',
    "own-server": WORKSPACE_SERVER,
    ".vscode/settings.json": JSON.stringify({ "xero.serverPath": "./own-server", "xero.runOnSave": true }),
  },
});

scenario("an untrusted workspace is checked, but runs nothing and chooses no server", async (code) => {
  const editor = await code.openSource("hello.xe");
  await code.status("Restricted Mode").waitFor();
  await editor.shows(/array\[=i32=\]/);
  await code.page.keyboard.press("Control+F5");
  await code.notification("do not run in Restricted Mode").waitFor();
  await code.page.keyboard.insertText(" ");
  await code.page.keyboard.press("Control+s");
  await eventually(() => assert.match(fs.readFileSync(path.join(code.folder, "hello.xe"), "utf8"), /^ fn/));

  // Compiling this takes longer than a run that the save had started would.
  await code.command("Xero: Show Optimised IR");
  await code.editor("hello.O2.ll").shows(/define/);
  assert.doesNotMatch((await editor.linesUnder(".view-line")).join("\n"), /42/);
  assert.equal(await editor.lens("(Run|Debug)").count(), 0);
  assert.equal(await code.page.locator(".xterm").count(), 0);
  assert.equal(fs.existsSync(path.join(code.folder, "own-server.started")), false);
});

scenario("its tests are listed, but do not run", async (code) => {
  const editor = await code.openSource("checks.xe");
  await eventually(async () => assert.equal((await editor.linesUnder(".testing-run-glyph")).length, 1));
  await code.command("Notifications: Clear All Notifications");
  await code.sourceAction('Run test "leaves a mark"');
  await code.notification("do not run in Restricted Mode").waitFor();
  await code.command("Notifications: Clear All Notifications");
  await code.command("Xero: Debug");
  await code.notification("do not run in Restricted Mode").waitFor();
  assert.equal(await editor.lens("(Run|Debug) test").count(), 0);
  assert.equal(fs.existsSync(path.join(code.folder, "mark")), false);
});

scenario("once trusted, it has its own server and runs on save", async (code) => {
  await code.status("Restricted Mode").click();
  await code.page
    .getByRole("button", { name: /^Trust/ })
    .first()
    .click();
  await eventually(() => assert.ok(fs.existsSync(path.join(code.folder, "own-server.started"))));
  await code.page.keyboard.press("Escape");
  const editor = await code.openSource("hello.xe");
  await editor.lens("Run").waitFor();
  await code.page.keyboard.insertText(" ");
  await code.page.keyboard.press("Control+s");
  await editor.shows(/println.*42/);
});
