/** Each scenario goes on from the one before. */

import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import { Storage } from "../../src/install/storage";
import { click, Newcomer, OFFER } from "../support/newcomer";
import { session } from "../support/session";
import { eventually } from "../support/waiting";
import type { Workbench } from "../support/workbench";

const user = new Newcomer();
const scenario = session("renewal", user.setup);

const current = () => new Storage(user.storage).current()?.name;
const environments = () => user.stored().filter((name) => /^env-\w+$/.test(name));

/** As a new extension would: other bytes, under the same version number. A zip file may have bytes after its end. */
function changeWheel(): void {
  const extension = fs.readdirSync(`${user.home}/extensions`).find((name) => name.startsWith("xero.xero"));
  const folder = `${user.home}/extensions/${extension}/dist/wheel`;
  fs.appendFileSync(path.join(folder, ...fs.readdirSync(folder)), "\n");
}

async function reload(code: Workbench): Promise<void> {
  await Promise.all([code.page.waitForEvent("load"), code.command("Developer: Reload Window")]);
  await code.page.getByRole("treeitem").first().waitFor();
  await code.open("hello.xe");
}

scenario("New Project offers to install first", async (code) => {
  user.getPython();
  await code.command("Xero: New Project");
  await click(code, OFFER, "Install");
  await code.page.locator(".quick-input-title", { hasText: "New Xero Project" }).waitFor();
  await code.page.keyboard.press("Escape");
  assert.equal(new Storage(user.storage).hasLinker(), false);
});

scenario("if a renewal fails, the earlier toolchain serves", async (code) => {
  const before = current();
  changeWheel();
  user.mirror.state = "unreachable";
  await reload(code);
  await code.notification("Xero was not updated").waitFor();
  await code.status("xero-lsp is running").waitFor();
  assert.deepEqual(environments(), [before]);
});

scenario("a new extension renews the toolchain, and the old one is removed later", async (code) => {
  const before = current();
  user.mirror.state = "up";
  await reload(code);
  await code.notification("Updating Xero").waitFor();
  await code.status("xero-lsp is running").waitFor();
  assert.notEqual(current(), before);

  user.mirror.requests = 0;
  await reload(code);
  await code.status("xero-lsp is running").waitFor();
  await eventually(() => assert.deepEqual(environments(), [current()]));
  assert.equal(user.mirror.requests, 0);
});
