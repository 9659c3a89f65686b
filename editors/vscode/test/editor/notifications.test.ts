import assert from "node:assert/strict";
import { SERVER } from "../support/codeServer";
import { session } from "../support/session";
import { eventually } from "../support/waiting";
import type { Workbench } from "../support/workbench";

const link = (label: string) => `[${label}](command:workbench.action.terminal.new)`;
const framed = (body: string) => `Content-Length: ${body.length}\r\n\r\n${body}`;
const MESSAGE = { jsonrpc: "2.0", method: "window/showMessage", params: { type: 1, message: link("said") } };

const scenario = session("notifications", {
  serverPath: "./server",
  files: {
    server: `#!/bin/sh\ncat "$0.says"\nexec "${SERVER}" "$@"\n`,
    "server.says": framed(JSON.stringify(MESSAGE)),
    "wrong.xe": `fn main() {\n    println("${link("source")}", missing);\n}\n`,
    [`${link("name")}.xe`]: "fn first() {}\nfn second() {}\n",
  },
});

async function showsAsText(code: Workbench, label: string): Promise<void> {
  const notification = code.notification(`[${label}] (command:`);
  await notification.first().waitFor();
  assert.equal(await notification.count(), 1);
  assert.equal(await code.page.locator(".notification-list-item-message a").count(), 0);
  await code.command("Notifications: Clear All Notifications");
}

scenario("a message from the server stays text", async (code) => {
  await code.openSource("wrong.xe");
  await showsAsText(code, "said");
});

scenario("the source that a failed command quotes stays text", async (code) => {
  const editor = await code.openSource("wrong.xe");
  await editor.root.locator(".squiggly-error").waitFor();
  await eventually(async (briefly) => {
    await code.command("Source Action...");
    await code.page.locator(".action-widget", { hasText: "Show optimiser notes" }).waitFor(briefly);
  });
  await code.page.keyboard.press("Enter");
  await showsAsText(code, "source");
});

scenario("the file's name in a refused rename stays text", async (code) => {
  await code.page.getByRole("treeitem", { name: "[name]" }).dblclick();
  await code.page.locator(".editor-instance .view-line", { hasText: "second" }).click();
  await code.goTo(2, 5);
  const box = code.page.locator(".rename-box input");
  await eventually(async (briefly) => {
    await code.page.keyboard.press("F2");
    await box.waitFor(briefly);
  });
  await box.fill("first");
  await code.page.keyboard.press("Enter");
  await showsAsText(code, "name");
});
