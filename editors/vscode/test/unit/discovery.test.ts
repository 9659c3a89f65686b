import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { after, test } from "node:test";
import { commandBeside, findServer, type Surroundings } from "../../src/server/discovery";
import { writeFiles } from "../support/codeServer";

const root = fs.mkdtempSync(path.join(os.tmpdir(), "xero discovery "));
after(() => fs.rmSync(root, { recursive: true }));
writeFiles(root, {
  "work/.venv/bin/xero-lsp": "#!",
  "work/.venv/bin/xero": "#!",
  "work/tools/server": "#!",
  "plain/venv/bin/xero-lsp": "#!",
  "inert/.venv/bin/xero-lsp": "not executable",
  "bin/xero-lsp": "#!",
  "bin/other-lsp": "#!",
});

const CASES: [string, Partial<Surroundings>, string | undefined][] = [
  ["the virtual environment comes before PATH", {}, "work/.venv/bin/xero-lsp"],
  ["any folder may have it", { folders: [`${root}/inert`, `${root}/plain`] }, "plain/venv/bin/xero-lsp"],
  ["PATH comes next", { folders: [`${root}/inert`], own: `${root}/bin/other-lsp` }, "bin/xero-lsp"],
  [
    "the extension's own is for when there is no other",
    { searchPath: "", folders: [], own: `${root}/bin/other-lsp` },
    "bin/other-lsp",
  ],
  ["a name is looked for on PATH", { configured: "other-lsp" }, "bin/other-lsp"],
  ["a path may be absolute", { configured: `${root}/work/tools/server` }, "work/tools/server"],
  ["a path may be in quotes", { configured: `"${root}/work/tools/server"` }, "work/tools/server"],
  ["a path may start at home", { configured: "~/bin/other-lsp" }, "bin/other-lsp"],
  ["a path may be relative", { configured: "tools/server" }, "work/tools/server"],
  ["a path may name the workspace", { configured: "${workspaceFolder}/tools/server" }, "work/tools/server"],
  ["a wrong setting has no fallback", { configured: "tools/absent" }, undefined],
  ["a folder is not a server", { configured: "./tools" }, undefined],
  ["a relative path needs a trusted folder", { configured: "tools/server", folders: [] }, undefined],
  [
    "a relative entry of PATH is passed over",
    { folders: [], searchPath: path.relative(".", `${root}/bin`) },
    undefined,
  ],
];

for (const [title, changes, expected] of CASES) {
  void test(title, () => {
    const usual = { configured: "", folders: [`${root}/work`], searchPath: `${root}/bin`, home: root };
    assert.equal(findServer({ ...usual, ...changes }), expected && path.join(root, expected));
  });
}

void test("a command is the server's own, or else the one on PATH", () => {
  assert.equal(commandBeside(`${root}/work/.venv/bin/xero-lsp`, "xero"), `${root}/work/.venv/bin/xero`);
  assert.equal(commandBeside(`${root}/bin/xero-lsp`, "xero"), "xero");
  assert.equal(commandBeside(undefined, "xero-dap"), "xero-dap");
});
