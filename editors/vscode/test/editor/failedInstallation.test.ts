/** Each scenario removes one obstacle, and meets the next. */

import assert from "node:assert/strict";
import { writeFiles } from "../support/codeServer";
import { click, Newcomer, OFFER } from "../support/newcomer";
import { session } from "../support/session";
import { eventually } from "../support/waiting";

const user = new Newcomer();
const scenario = session("failedInstallation", user.setup);

scenario("without Python it says how to get one", async (code) => {
  await code.open("hello.xe");
  await click(code, OFFER, "Install");
  await code.notification("needs Python 3.11 or later, and none was found. Install one").waitFor();
  assert.deepEqual(user.stored(), []);
});

scenario("without the venv module it names the package", async (code) => {
  const hidden = "import sys; sys.modules['ensurepip'] = None; exec(sys.argv[-1])";
  writeFiles(user.home, { "bin/python3": `#!/bin/sh\nexec /usr/bin/python3 -c "${hidden}" "$@"\n` });
  await click(code, "none was found", "Try Again");
  await code.notification("sudo apt install python3.").waitFor();
});

scenario("without a network it says what to check", async (code) => {
  user.getPython();
  user.mirror.state = "unreachable";
  await click(code, "has no working venv module", "Try Again");
  await code.notification("Check the network, or give pip a mirror").waitFor();
  assert.deepEqual(user.stored(), []);
});

scenario("cancelling leaves nothing", async (code) => {
  await code.open("hello.xe");
  user.mirror.state = "stalled";
  user.mirror.requests = 0;
  await click(code, "Check the network", "Try Again");
  await code.status("xero-lsp is being installed").waitFor();
  await eventually(() => assert.ok(user.mirror.requests > 0));
  await click(code, "Installing Xero: downloading packages", "Cancel");
  await code.status("xero-lsp was not found").waitFor();
  assert.deepEqual(user.stored(), []);
  assert.equal(await code.page.locator(".notification-toast").count(), 0);
});
