import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { after, test } from "node:test";
import { install, type Order } from "../../src/install/installation";
import { noPython, obstacleInPip, obstacleOf } from "../../src/install/obstacles";
import { commandsToTry, type Python } from "../../src/install/pythons";
import { Storage } from "../../src/install/storage";
import { writeFiles } from "../support/codeServer";
import { eventually } from "../support/waiting";

const root = fs.mkdtempSync(path.join(os.tmpdir(), "xero 小明 "));
after(() => fs.rmSync(root, { recursive: true }));

const PYTHON: Python = { executable: "/p", version: [3, 13], platform: "win-amd64", machine: "", hasVenv: true };
const NO_LLVMLITE = "ERROR: No matching distribution found for llvmlite<0.51,>=0.50";

/** A Python whose pip does `pip`, and whose environments have the toolchain's commands. */
function fakePython(minor: number, pip = "true"): string {
  const described = JSON.stringify({ ...PYTHON, executable: "@", version: [3, minor] }).replace(":", ": ");
  return `#!/bin/sh
PATH=/usr/bin:/bin
case "$1 $2" in
"-I -c") echo '${described.replace("@", `'"$0"'`)}' ;;
"-m venv") mkdir "$3/bin"; for name in python xero xero-lsp; do cp "$0" "$3/bin/$name"; done ;;
"-m pip") ${pip} ;;
esac
`;
}

function computer(pythons: Record<string, string>): { home: string; storage: Storage; order: Order } {
  const home = fs.mkdtempSync(path.join(root, "home"));
  writeFiles(home, { ...pythons, "xero.whl": "wheel" });
  const order = {
    wheel: `${home}/xero.whl`,
    withLinker: false,
    environment: { PATH: home, HOME: home },
    signal: new AbortController().signal,
    log() {},
    report() {},
  };
  return { home, storage: new Storage(`${home}/storage`), order };
}

void test("a stub, an old Python and one without a wheel are passed over", async () => {
  const { home, storage, order } = computer({
    python3:
      "#!/bin/sh\necho 'Python was not found; run without arguments to install from the Microsoft Store'\nexit 9",
    python: fakePython(9),
    "python3.14": fakePython(14, `echo '${NO_LLVMLITE}'; exit 1`),
    "python3.12": fakePython(12),
  });
  await install(storage, order);
  assert.equal(storage.current()?.python, `${home}/python3.12`);
  assert.deepEqual(fs.readdirSync(storage.commands), ["xero"]);
  fs.rmSync(`${home}/python3.12`);
  assert.equal(storage.current(), undefined);
  await assert.rejects(install(storage, order), /no wheel for Python 3\.14/);
});

void test("cancelling ends what pip has started, and keeps the earlier installation", async () => {
  const { home, storage, order } = computer({ python3: fakePython(12) });
  await install(storage, order);
  const [before, entries] = [storage.current(), fs.readdirSync(`${home}/storage`)];
  writeFiles(home, { python3: fakePython(12, `sleep 600 & touch "$HOME/started"; wait`) });
  const cancellation = new AbortController();
  const installing = install(storage, { ...order, signal: cancellation.signal });
  await eventually(() => assert.ok(fs.existsSync(`${home}/started`)));
  cancellation.abort();
  await assert.rejects(installing, { name: "AbortError" });
  assert.deepEqual([storage.current(), fs.readdirSync(`${home}/storage`)], [before, entries]);
});

void test("two windows may install at once, and an environment stays until its window has gone", async () => {
  const { home, storage, order } = computer({ python3: fakePython(12) });
  await Promise.all([install(storage, order), install(new Storage(`${home}/storage`), order), storage.tidy()]);
  const entries = (pattern: RegExp) => fs.readdirSync(`${home}/storage`).filter((name) => pattern.test(name));
  await storage.tidy();
  assert.equal(entries(/^env-\w+$/).length, 2);
  const ended = spawnSync("true").pid;
  for (const claim of entries(/\.\d+$/)) {
    fs.renameSync(`${home}/storage/${claim}`, `${home}/storage/${path.parse(claim).name}.${ended}`);
  }
  await storage.tidy();
  assert.deepEqual(entries(/^env-/), [storage.current()?.name]);
});

void test("the linker is asked of pip only when wanted, and is then seen", async () => {
  const pip = 'case "$*" in *"[link]") mkdir -p "$(dirname "$0")/../lib/python3.12/site-packages/ziglang" ;; esac';
  const { storage, order } = computer({ python3: fakePython(12, pip) });
  await install(storage, order);
  assert.equal(storage.hasLinker(), false);
  await install(storage, { ...order, withLinker: true });
  assert.equal(storage.hasLinker(), true);
});

void test("on Windows the launcher comes first, and nothing is looked for in the current folder", () => {
  const environment = { PATH: '.;;tools;"C:\\My Python"', LOCALAPPDATA: "C:\\Users\\小明\\AppData\\Local" };
  const commands = commandsToTry("win32", environment);
  assert.deepEqual(commands[0], ["C:\\My Python\\py.exe", "-3"]);
  assert.ok(commands.every(([program]) => program?.startsWith("C:\\")));
  assert.ok(commands.flat().includes(`${environment.LOCALAPPDATA}\\Programs\\Python\\Python313\\python.exe`));
});

const OBSTACLES: [NodeJS.Platform, Partial<Python>, RegExp][] = [
  ["win32", { version: [3, 10] }, /not Python 3\.10.*winget install/],
  ["win32", { platform: "win32" }, /no wheel.*64-bit/],
  ["win32", { platform: "mingw_x86_64" }, /no wheel/],
  ["win32", { hasVenv: false }, /no working venv.*python\.org/],
  ["darwin", { machine: "x86_64" }, /Intel Macs/],
  ["linux", { hasVenv: false }, /apt install python3\.13-venv/],
];

void test("each obstacle has its remedy", () => {
  for (const [system, changes, expected] of OBSTACLES) {
    assert.match(obstacleOf({ ...PYTHON, ...changes }, system)?.message ?? "", expected);
  }
  assert.equal(obstacleOf({ ...PYTHON, machine: "arm64" }, "darwin"), undefined);
  assert.match(noPython("win32").message, /winget install/);
});

void test("a missing wheel is told from a missing network", () => {
  assert.match(obstacleInPip(PYTHON, NO_LLVMLITE).message, /no wheel/);
  assert.throws(() => obstacleInPip(PYTHON, `WARNING: Retrying (Retry(total=0))\n${NO_LLVMLITE}`), /Check the network/);
  assert.throws(() => obstacleInPip(PYTHON, "ERROR: No matching distribution found for cattrs"), /Check the network/);
  assert.throws(() => obstacleInPip(PYTHON, "Collecting\nERROR: No space left\n"), /pip failed: ERROR: No space left/);
});
