/** The read-only views of IR and assembly: opening them, and telling them of edits and cursor moves. */

import * as vscode from "vscode";
import { editorsOf, isServed, registerFileCommand } from "../documents";
import type { Server } from "../server/server";
import { afterRename, type Kind, Listing, listingUri, SCHEME } from "./listing";
import { Marks } from "./marks";

const COMMANDS: Record<string, Kind> = {
  "xero.showIr": { format: "llvm", optimize: false },
  "xero.showOptimizedIr": { format: "llvm", optimize: true },
  "xero.showAssembly": { format: "asm", optimize: false },
  "xero.showOptimizedAssembly": { format: "asm", optimize: true },
};

export class Listings implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly textChanged = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.textChanged.event;

  private readonly listings = new Map<string, Listing>();
  private readonly marks = new Marks();
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly server: Server) {
    this.subscriptions = vscode.Disposable.from(
      this.textChanged,
      this.marks,
      ...Object.entries(COMMANDS).map(([id, kind]) =>
        registerFileCommand(id, (source) => this.show(this.listingAt(listingUri(source, kind)))),
      ),
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, this),
      vscode.workspace.onDidChangeTextDocument((change) => this.followEdit(change)),
      vscode.workspace.onDidCloseTextDocument((document) => this.followClose(document)),
      vscode.workspace.onDidRenameFiles(({ files }) => this.followRenames(files)),
      vscode.window.onDidChangeVisibleTextEditors(() => this.updateVisible()),
      vscode.window.onDidChangeActiveTextEditor(() => this.draw()),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => this.followCursor(textEditor)),
      server.onDidChangeStatus(({ state }) => state === "running" && this.invalidate()),
      server.onDidChangeFiles(() => this.invalidate()),
    );
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    return this.listingAt(uri).text;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async show(listing: Listing, column?: vscode.ViewColumn): Promise<void> {
    await vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: "Compiling" }, () =>
      listing.update(),
    );
    const editor = await vscode.window.showTextDocument(listing.uri, {
      viewColumn: column ?? editorsOf(listing.uri)[0]?.viewColumn ?? vscode.ViewColumn.Beside,
      preserveFocus: true,
      preview: false,
    });
    const start = new vscode.Position(listing.lineMap?.startOfUserCode() ?? 0, 0);
    editor.selection = new vscode.Selection(start, start);
    editor.revealRange(editor.selection, vscode.TextEditorRevealType.AtTop);
    this.draw();
  }

  private listingAt(uri: vscode.Uri): Listing {
    let listing = this.listings.get(uri.toString());
    if (listing === undefined) {
      listing = new Listing(uri, this.server, () => {
        this.textChanged.fire(uri);
        this.draw();
      });
      this.listings.set(uri.toString(), listing);
    }
    return listing;
  }

  private followEdit({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    if (document.uri.scheme === SCHEME) {
      this.draw();
    } else if (contentChanges.length > 0 && isServed(document)) {
      this.invalidate();
    }
  }

  /** Closing a source drops its unsaved text. */
  private followClose(document: vscode.TextDocument): void {
    this.listings.delete(document.uri.toString());
    if (isServed(document)) {
      this.invalidate();
    }
  }

  /** A view's URI names its source, so its tab is exchanged. Tabs are read, since one may not have been shown yet. */
  private async followRenames(renames: vscode.FileRenameEvent["files"]): Promise<void> {
    const outdated = () =>
      vscode.window.tabGroups.all
        .flatMap((group) => group.tabs)
        .flatMap((tab) => {
          const view = tab.input instanceof vscode.TabInputText ? tab.input.uri : undefined;
          const uri = view?.scheme === SCHEME && renames.map((each) => afterRename(view, each)).find(Boolean);
          return uri ? [{ tab, uri }] : [];
        });
    await Promise.all(outdated().map(({ tab, uri }) => this.openBeside(tab, uri)));
    // Looked up again, since opening a tab may invalidate the objects of the others.
    const tabs = outdated().map(({ tab }) => tab);
    await vscode.window.tabGroups.close(tabs, true);
  }

  private async openBeside({ group: { viewColumn }, isActive }: vscode.Tab, uri: vscode.Uri): Promise<void> {
    const hidden = { viewColumn, preserveFocus: true, preview: false, background: true };
    await (isActive
      ? this.show(this.listingAt(uri), viewColumn)
      : vscode.commands.executeCommand("vscode.open", uri, hidden));
  }

  /** A change to any module may change a listing. A hidden one catches up when it is next shown. */
  private invalidate(): void {
    this.listings.forEach((listing) => listing.invalidate());
    this.updateVisible();
  }

  private followCursor(editor: vscode.TextEditor): void {
    if (this.listings.size > 0 && editor === vscode.window.activeTextEditor) {
      this.marks.link([...this.listings.values()], editor, true);
    }
  }

  private updateVisible(): void {
    for (const listing of this.listings.values()) {
      if (listing.lineMap === undefined && editorsOf(listing.uri).length > 0) {
        void listing.update();
      }
    }
    this.draw();
  }

  private draw(): void {
    this.marks.link([...this.listings.values()], vscode.window.activeTextEditor, false);
    this.listings.forEach((listing) => this.marks.dimIfOutOfDate(listing));
  }
}
