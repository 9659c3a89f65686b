/** The items of the test explorer: folders, files and tests. An item lasts as long as its test, and so do its results. */

import * as path from "node:path";
import * as vscode from "vscode";
import type { ListedTest, TestName } from "../server/protocol";
import { asLabel } from "./plainText";

export interface Test extends TestName {
  item: vscode.TestItem;
}

/** A URI as VS Code spells it, which is also the id of a file's or a folder's item. */
export function idOf(uri: string): string {
  return vscode.Uri.parse(uri).toString();
}

export class TestTree {
  /** The tests of each file that has any, by name, in source order. */
  private readonly files = new Map<string, Map<string, Test>>();
  /** The items of files and folders. */
  private readonly groups = new Map<string, vscode.TestItem>();

  constructor(private readonly controller: vscode.TestController) {}

  /** The item of a test or, without a name, of a file or folder. */
  find(uri: string, name?: string): vscode.TestItem | undefined {
    return name === undefined ? this.groups.get(idOf(uri)) : this.files.get(idOf(uri))?.get(name)?.item;
  }

  /** The tests that a request means now. It compares ids, since the request of a continuous run outlives items. */
  select({ include, exclude = [] }: vscode.TestRunRequest): Test[] {
    const included = include && new Set(include.map((item) => item.id));
    const excluded = new Set(exclude.map((item) => item.id));
    return [...this.files.values()]
      .flatMap((tests) => [...tests.values()])
      .filter(({ item }) => (included === undefined || isUnder(item, included)) && !isUnder(item, excluded));
  }

  /** Takes the tests of every file, by its id. */
  replaceAll(files: Map<string, ListedTest[]>): void {
    for (const id of new Set([...this.files.keys(), ...files.keys()])) {
      this.replaceFile(id, files.get(id) ?? []);
    }
  }

  replaceFile(id: string, listed: ListedTest[]): void {
    if (listed.length === 0) {
      this.files.delete(id);
      this.removeGroup(this.groups.get(id));
      return;
    }
    const uri = vscode.Uri.parse(id);
    const tests = new Map<string, Test>();
    for (const { name, range } of listed) {
      // A name that is declared twice is an error, which the second declaration shows.
      if (!tests.has(name)) {
        const item =
          this.find(id, name) ?? this.controller.createTestItem(JSON.stringify([id, name]), asLabel(name), uri);
        item.range = new vscode.Range(range.start.line, range.start.character, range.end.line, range.end.character);
        tests.set(name, { uri: id, name, item });
      }
    }
    this.files.set(id, tests);
    this.groupOf(uri).children.replace([...tests.values()].map(({ item }) => item));
  }

  /** A workspace folder is an item only if there are several, and a file outside all of them stands at the top. */
  private groupOf(uri: vscode.Uri): vscode.TestItem {
    const id = uri.toString();
    let group = this.groups.get(id);
    if (group === undefined) {
      group = this.controller.createTestItem(id, asLabel(path.posix.basename(uri.path)), uri);
      this.groups.set(id, group);
      const parent = parentOf(uri);
      (parent ? this.groupOf(parent).children : this.controller.items).add(group);
    }
    return group;
  }

  private removeGroup(group: vscode.TestItem | undefined): void {
    if (group !== undefined) {
      const { parent } = group;
      this.groups.delete(group.id);
      (parent?.children ?? this.controller.items).delete(group.id);
      if (parent?.children.size === 0) {
        this.removeGroup(parent);
      }
    }
  }
}

function isUnder(item: vscode.TestItem | undefined, ids: Set<string>): boolean {
  return item !== undefined && (ids.has(item.id) || isUnder(item.parent, ids));
}

function parentOf(uri: vscode.Uri): vscode.Uri | undefined {
  const folder = vscode.workspace.getWorkspaceFolder(uri);
  const depth = folder ? depthOf(uri) - depthOf(folder.uri) : 0;
  const topDepth = vscode.workspace.workspaceFolders?.length === 1 ? 1 : 0;
  return depth > topDepth ? vscode.Uri.joinPath(uri, "..") : undefined;
}

function depthOf(uri: vscode.Uri): number {
  return uri.path.split("/").filter(Boolean).length;
}
