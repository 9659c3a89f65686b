import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import type * as vscode from "vscode";
import { configurationFor, Configurations, nameOf, uriOf } from "../../src/debug/configuration";
import { locationOf } from "../../src/documents";
import type { Server } from "../../src/server/server";
import { surroundings } from "../../src/server/settings";
import { Position, Uri, workspace } from "../support/fakeVscode";

const VIRTUAL = { uri: Uri.parse("archive:/etc"), serverPath: "virtual-lsp" };

beforeEach(() => {
  workspace.isTrusted = true;
  workspace.serverPath = "user-lsp";
  workspace.workspaceFile = Uri.file("/all.code-workspace");
  workspace.workspaceFolders = [VIRTUAL, { uri: Uri.file("/first") }, { uri: Uri.file("/second") }];
});

function search(): [string, string[]] {
  const { configured, folders } = surroundings();
  return [configured, folders];
}

void test("a virtual folder has no say in where the server is", () => {
  assert.deepEqual(search(), ["user-lsp", ["/first", "/second"]]);
});

void test("the first folder that sets the server decides, and the path starts there", () => {
  workspace.workspaceFolders.push(
    { uri: Uri.file("/third"), serverPath: "tools/lsp" },
    { uri: Uri.file("/fourth"), serverPath: "other-lsp" },
  );
  assert.deepEqual(search(), ["tools/lsp", ["/third"]]);
  workspace.isTrusted = false;
  assert.deepEqual(search(), ["user-lsp", []]);
});

void test("an untitled buffer is debugged in a folder on the disk", () => {
  const configurations = new Configurations({} as Server);
  for (const folder of [undefined, VIRTUAL as object as vscode.WorkspaceFolder]) {
    const given = configurationFor({ uri: "untitled:Untitled-1" });
    const { program, cwd } = configurations.resolveDebugConfigurationWithSubstitutedVariables(folder, given);
    assert.deepEqual([program, cwd], ["untitled:Untitled-1", "/first"]);
  }
});

void test("the adapter's name for a document leads back to it", () => {
  const names = ["/我的 程序/a#1.xe", String.raw`C:\a.xe`, "untitled:Untitled-1"];
  assert.deepEqual(
    names.map((name) => uriOf(name).scheme),
    ["file", "file", "untitled"],
  );
  assert.deepEqual(names.map(uriOf).map(nameOf), names);
});

void test("a place's column becomes UTF-16 units in an open document", () => {
  const lines = ["a;", 'f("😀中😀", x);'];
  workspace.textDocuments = [{ uri: Uri.file("/开.xe"), getText: ({ start }) => `${lines[start.line]}\r\n` }];
  const starts = ["file:///%E5%BC%80.xe", "file:///closed.xe"].map(
    (uri) => locationOf({ uri, file: "", line: 2, column: 10 }).range.start,
  );
  assert.deepEqual(starts, [new Position(1, 11), new Position(1, 9)]);
});
