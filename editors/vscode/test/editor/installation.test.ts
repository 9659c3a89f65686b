import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import { SERVER } from "../support/codeServer";
import { session } from "../support/session";
import { eventually } from "../support/waiting";
import type { Workbench } from "../support/workbench";

const scenario = session("installation", {
  serverPath: "",
  files: {
    "hello.xe": 'println("hello");\n',
    "good/xero.project.toml": 'name = "good"\n',
    "good/main.xe": 'println("built");\n',
    "bad/xero.project.toml": 'name = "bad"\n',
    "bad/broken.xe": "fn main() {\n    println(missing);\n}\n",
  },
});

const FIELD = '.settings-editor [data-key="xero.serverPath"] input';

/** They open in a dialog, and a click beside that closes it. */
async function closeSettings(code: Workbench): Promise<void> {
  await code.page.mouse.click(70, 500);
  await code.page.locator(".settings-editor").waitFor({ state: "hidden" });
}

async function openSettingShows(code: Workbench, notification: string, value: string): Promise<void> {
  await code.notification(notification).getByRole("button", { name: "Open Setting" }).click();
  const field = code.page.locator(FIELD);
  await eventually(async (briefly) => assert.equal(await field.inputValue(briefly), value));
  await field.click();
}

/** VS Code saves the field a second after the last key, and puts the old value back if it draws the page before that. */
async function retypingShows(code: Workbench, value: string, notification: string): Promise<void> {
  const field = code.page.locator(FIELD);
  await eventually(async (briefly) => {
    await field.click(briefly);
    await code.press("Control+a", "Backspace");
    await code.page.keyboard.type(value, { delay: 30 });
    await code.notification(notification).waitFor(briefly);
    assert.equal(await field.inputValue(), value);
  });
}

scenario("Open Setting shows the setting in a remote window, and what is typed there counts", async (code) => {
  await code.open("hello.xe");
  await openSettingShows(code, "The Xero toolchain was not found", "");
  await retypingShows(code, "wrong", 'xero.serverPath is "wrong"');
  await retypingShows(code, "", "The Xero toolchain was not found");
  await closeSettings(code);
  await code.command("Notifications: Clear All Notifications");
});

scenario("Open Setting goes to the workspace's settings if the wrong path is there", async (code) => {
  await code.open("hello.xe");
  code.configure({ "xero.serverPath": "./absent" });
  await openSettingShows(code, 'xero.serverPath is "./absent"', "./absent");
  await closeSettings(code);
  code.configure({});
  await code.notification("The Xero toolchain was not found").waitFor();
});

scenario("the workspace's virtual environment is found, and named in the log", async (code) => {
  const editor = await code.open("hello.xe");
  fs.mkdirSync(path.join(code.folder, ".venv"));
  fs.symlinkSync(path.dirname(SERVER), path.join(code.folder, ".venv/bin"));
  await code.status("xero-lsp was not found").click();
  await editor.lens("Run").waitFor();
  await code.status("xero-lsp is running").click();
  await code.page.locator(".part.panel .view-line", { hasText: /Starting.*\.venv\/bin\/xero-lsp/ }).waitFor();
});

scenario("with a server of the user's own, nothing is installed", async (code) => {
  await code.command("Xero: Install Linker");
  await code.notification("Xero is already installed, as").filter({ hasText: "pip install ziglang" }).waitFor();
});

scenario("the build task writes an executable", async (code) => {
  await code.command("Tasks: Run Build Task");
  await code.pick("build good", "xero: build good/xero.project.toml");
  await eventually(() => assert.ok(fs.existsSync(path.join(code.folder, "good/build/debug/good"))));
});

scenario("a task's errors become problems", async (code) => {
  await code.command("Tasks: Run Build Task");
  await code.pick("build bad", "xero: build bad/xero.project.toml");
  await code.status("Errors: 1").click();
  await code.page.locator(".markers-panel .monaco-list-row", { hasText: "undefined-name" }).dblclick();
  await code.editor("broken.xe").shows(/println/);
  await code.cursorIsAt(2, 13);
});
