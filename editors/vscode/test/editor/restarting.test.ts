import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import { SERVER, writeFiles } from "../support/codeServer";
import { session } from "../support/session";
import { eventually } from "../support/waiting";
import type { Workbench } from "../support/workbench";

/** Notes its process, and starts only once the file `server.hold` has gone. */
const HELD_SERVER = `#!/bin/sh
echo $$ >> "$0.pids"
while [ -e "$0.hold" ]; do sleep 0.1; done
exec "${SERVER}" "$@"
`;

const scenario = session("restarting", {
  serverPath: "./server",
  files: { server: HELD_SERVER, "server.hold": "", "server.pids": "", "hello.xe": 'println("hello");\n' },
});

function launched(code: Workbench): string[] {
  return fs.readFileSync(path.join(code.folder, "server.pids"), "utf8").split("\n").slice(0, -1);
}

function alive(code: Workbench): string[] {
  return launched(code).filter((id) => fs.existsSync(`/proc/${id}`));
}

async function restart(code: Workbench): Promise<void> {
  const before = launched(code).length;
  await code.command("Xero: Restart Server");
  await eventually(() => assert.equal(launched(code).length, before + 1));
}

async function onlyTheLastIsAlive(code: Workbench): Promise<void> {
  await eventually(() => assert.deepEqual(alive(code), launched(code).slice(-1)));
}

async function servesQuietly(code: Workbench): Promise<void> {
  await code.status("xero-lsp is running").waitFor();
  await onlyTheLastIsAlive(code);
  await code.editor("hello.xe").lens("Run").waitFor();
  assert.deepEqual(await code.page.locator(".notification-toast").allTextContents(), []);
}

scenario("a server that never answers is replaced, and a waiting run goes to the next", async (code) => {
  await code.open("hello.xe");
  await eventually(() => assert.equal(launched(code).length, 1));
  await code.command("Xero: Run");
  await code.page.locator(".xterm textarea:focus").waitFor({ state: "attached" });
  await restart(code);
  await restart(code);
  await onlyTheLastIsAlive(code);
  fs.rmSync(path.join(code.folder, "server.hold"));
  await code.terminalShows(/hello\n\[exited with status 0\]/);
  await servesQuietly(code);
  assert.equal(launched(code).length, 3);
});

scenario("a server that gets ready just after it was replaced stays out of the way", async (code) => {
  await code.open("hello.xe");
  writeFiles(code.folder, { "server.hold": "" });
  await restart(code);
  await restart(code);
  fs.rmSync(path.join(code.folder, "server.hold"));
  await servesQuietly(code);
});

scenario("restarts in quick succession leave one server", async (code) => {
  await code.open("hello.xe");
  await restart(code);
  await restart(code);
  await restart(code);
  await servesQuietly(code);
});

scenario("a server that dies is still started again", async (code) => {
  await code.openSource("hello.xe");
  const before = launched(code);
  process.kill(Number(before.at(-1)), "SIGKILL");
  await eventually(() => assert.equal(launched(code).length, before.length + 1));
  await servesQuietly(code);
});

scenario("a server that cannot start is reported once", async (code) => {
  await code.open("hello.xe");
  writeFiles(code.folder, { server: "#!/bin/sh\nexit 1\n" });
  await code.command("Xero: Restart Server");
  await code.status("xero-lsp has stopped").waitFor();
  await code.notification("Xero's language server did not start").waitFor();
  assert.equal(await code.page.locator(".notification-toast").count(), 1);
});
