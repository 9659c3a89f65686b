/** Keeps the tree in step with the editors and the disk, by asking the server. That runs nothing. */

import * as vscode from "vscode";
import { isSource } from "../documents";
import { type ListedTest, TESTS } from "../server/protocol";
import type { Server } from "../server/server";
import { idOf, type TestTree } from "./tree";

/** Changes come in bursts, which are asked about once. */
const PAUSE_MS = 300;

export class Discovery implements vscode.Disposable {
  private readonly edited = new vscode.EventEmitter<void>();
  /** Fires when a test may have another result: after any change of a source, saved or not. */
  readonly onDidEdit = this.edited.event;
  private readonly saved = new vscode.EventEmitter<void>();
  /** Fires when such a change is on the disk. */
  readonly onDidSave = this.saved.event;

  /** The whole workspace is read only once something has asked for it; until then, only open documents are. */
  private wantsWorkspace = false;
  private isAllStale = true;
  private readonly staleDocuments = new Set<vscode.TextDocument>();
  private timer: NodeJS.Timeout | undefined;
  /** Updates wait for each other, so that an older answer never replaces a newer one. */
  private updated: Promise<void> = Promise.resolve();
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly tree: TestTree,
  ) {
    // Every path is watched, because a folder that is moved or deleted gives no events for its files.
    const watcher = vscode.workspace.createFileSystemWatcher("**");
    this.subscriptions = vscode.Disposable.from(
      watcher,
      watcher.onDidChange((uri) => isSourcePath(uri) && this.noticeDisk(uri)),
      // A new folder is no save: one that a test makes must not start a continuous run again.
      watcher.onDidCreate(async (uri) =>
        isSourcePath(uri) ? this.noticeDisk(uri) : (await isFolder(uri)) && this.noticeAll(),
      ),
      watcher.onDidDelete((uri) => (isSourcePath(uri) || tree.find(uri.toString())) && this.noticeDisk(uri)),
      vscode.workspace.onDidOpenTextDocument((document) => this.noticeDocument(document)),
      vscode.workspace.onDidCloseTextDocument((document) => this.noticeDocument(document)),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (isSource(document) && contentChanges.length > 0) {
          this.noticeDocument(document);
          this.edited.fire();
        }
      }),
      vscode.workspace.onDidSaveTextDocument((document) => {
        // The watcher tells of the others.
        if (isSource(document) && !vscode.workspace.getWorkspaceFolder(document.uri)) {
          this.saved.fire();
        }
      }),
      vscode.workspace.onDidChangeWorkspaceFolders(() => {
        tree.replaceAll(new Map());
        this.noticeAll();
      }),
      server.onDidChangeStatus(({ state }) => state === "running" && this.noticeAll()),
      this.edited,
      this.saved,
    );
    this.noticeAll();
  }

  /** Reads the whole workspace, and follows it from now on. */
  readWorkspace(): Promise<void> {
    this.wantsWorkspace = this.isAllStale = true;
    return this.update();
  }

  /** Brings the tree up to date without the pause. */
  update(): Promise<void> {
    clearTimeout(this.timer);
    // A server that has gone has said so itself, and the next one is asked about everything.
    return (this.updated = this.updated.then(() => this.ask()).catch(() => void (this.isAllStale = true)));
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.subscriptions.dispose();
  }

  private noticeDisk(uri: vscode.Uri): void {
    this.noticeAll();
    // An open document has had its own event, and VS Code saves it just before a run, whose results are still good.
    if (!openSources().some((document) => document.uri.toString() === uri.toString())) {
      this.edited.fire();
    }
    this.saved.fire();
  }

  private noticeDocument(document: vscode.TextDocument): void {
    if (isSource(document)) {
      this.staleDocuments.add(document);
      this.updateSoon();
    } else if (this.tree.find(document.uri.toString())) {
      // Its language has been changed.
      this.noticeAll();
    }
  }

  private noticeAll(): void {
    this.isAllStale = true;
    this.updateSoon();
  }

  private updateSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.update(), PAUSE_MS);
  }

  private async ask(): Promise<void> {
    const asksAll = this.isAllStale || [...this.staleDocuments].some((document) => document.isClosed);
    const documents = asksAll ? openSources() : [...this.staleDocuments];
    this.isAllStale = false;
    this.staleDocuments.clear();
    const [inWorkspace, inDocuments] = await Promise.all([
      asksAll && this.wantsWorkspace ? this.server.request(TESTS, {}) : [],
      Promise.all(documents.map((document) => this.askAbout(document.uri.toString()))),
    ]);
    if (asksAll) {
      this.tree.replaceAll(new Map([...byFile(inWorkspace), ...inDocuments]));
    } else {
      inDocuments.forEach(([id, tests]) => this.tree.replaceFile(id, tests));
    }
  }

  private async askAbout(uri: string): Promise<[string, ListedTest[]]> {
    return [uri, await this.server.request(TESTS, { uri })];
  }
}

function openSources(): vscode.TextDocument[] {
  return vscode.workspace.textDocuments.filter(isSource);
}

function isSourcePath({ path }: vscode.Uri): boolean {
  return /\.xe$|\/xero\.(project|package)\.toml$/.test(path);
}

async function isFolder(uri: vscode.Uri): Promise<boolean> {
  try {
    return ((await vscode.workspace.fs.stat(uri)).type & vscode.FileType.Directory) !== 0;
  } catch {
    return false;
  }
}

function byFile(tests: ListedTest[]): Map<string, ListedTest[]> {
  const files = new Map<string, ListedTest[]>();
  for (const test of tests) {
    const id = idOf(test.uri);
    const ofFile = files.get(id) ?? [];
    ofFile.push(test);
    files.set(id, ofFile);
  }
  return files;
}
