/** Each scenario goes on from the one before. */

import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import { Storage } from "../../src/install/storage";
import { click, Newcomer, OFFER } from "../support/newcomer";
import { session } from "../support/session";
import { eventually } from "../support/waiting";

const user = new Newcomer();
const scenario = session("firstStart", user.setup);

scenario("it offers to install, and does nothing unasked", async (code) => {
  user.getPython();
  await code.open("hello.xe");
  await code.notification(OFFER).waitFor();
  await code.status("xero-lsp was not found").waitFor();
  assert.deepEqual(user.stored(), []);
  assert.equal(user.mirror.requests, 0);
});

scenario("a run that waits for the offer can be stopped", async (code) => {
  await code.command("Notifications: Clear All Notifications");
  await code.command("Terminal: Create New Terminal");
  await code.terminalShows(/\$/);
  await code.open("hello.xe");
  await code.page.keyboard.press("Control+F5");
  await code.notification(OFFER).waitFor();
  await code.command("Xero: Stop");
  await code.terminalShows(/\[stopped\]/);
});

scenario("Run offers to install, and one click runs hello", async (code) => {
  await code.command("Notifications: Clear All Notifications");
  const editor = await code.open("hello.xe");
  await code.page.keyboard.press("Control+F5");
  await click(code, OFFER, "Install");
  await code.notification("Installing Xero").waitFor();
  await code.terminalShows(/Hello, world!\n\[exited with status 0\]/);
  await editor.lens("Run").waitFor();
  assert.equal(await code.page.locator(".notification-toast").count(), 0);
  assert.equal(fs.existsSync(path.join(code.folder, "planted-was-run")), false);
  assert.equal(fs.existsSync(`${user.home}/elsewhere`), false);
});

scenario("a terminal that was open before has xero, and no python or pip besides the user's", async (code) => {
  await code.command("Terminal: Focus Previous Terminal Group");
  await code.terminalShows(/\$/);
  await code.page.keyboard.type("xero run hello.xe; type python pip\n", { delay: 20 });
  await code.terminalShows(/Hello, world!\n.*python: not found\n.*pip: not found/);
});

scenario("Install Linker gives that terminal's xero the linker", async (code) => {
  const storage = new Storage(user.storage);
  assert.equal(storage.hasLinker(), false);
  await code.command("Xero: Install Linker");
  await code.notification("Installing Xero's linker").waitFor();
  await eventually(() => assert.ok(storage.hasLinker()));
  await code.command("Terminal: Focus Terminal");
  await code.page.keyboard.type("clear; xero build hello.xe --target x86_64-windows\n", { delay: 20 });
  await eventually(() => assert.ok(fs.existsSync(path.join(code.folder, "hello.exe"))));
});
