import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import { SERVER } from "../support/codeServer";
import { session } from "../support/session";
import { eventually } from "../support/waiting";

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

scenario("without a server it says how to install one", async (code) => {
  await code.open("hello.xe");
  await code.notification("pipx install").waitFor();
  await code.status("xero-lsp was not found").waitFor();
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
