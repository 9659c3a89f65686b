/** The read-only views of IR and assembly: opening them, and telling them of edits and cursor moves. */

import * as vscode from "vscode";
import { editorsOf, isServed, registerFileCommand } from "../documents";
import type { Server } from "../server/server";
import { type Kind, Listing, listingUri, SCHEME } from "./listing";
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
      ...Object.entries(COMMANDS).map(([id, kind]) => registerFileCommand(id, (source) => this.show(source, kind))),
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, this),
      vscode.workspace.onDidChangeTextDocument((change) => this.followEdit(change)),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.listings.delete(uri.toString())),
      vscode.window.onDidChangeVisibleTextEditors(() => this.updateVisible()),
      vscode.window.onDidChangeActiveTextEditor(() => this.draw()),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => this.followCursor(textEditor)),
      server.onDidChangeStatus(({ state }) => state === "running" && this.updateVisible()),
    );
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    return this.listingAt(uri).text;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async show(source: vscode.Uri, kind: Kind): Promise<void> {
    const listing = this.listingAt(listingUri(source, kind));
    await vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: "Compiling" }, () =>
      listing.update(),
    );
    const editor = await vscode.window.showTextDocument(listing.uri, {
      viewColumn: editorsOf(listing.uri)[0]?.viewColumn ?? vscode.ViewColumn.Beside,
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

  /** An edit to any module may change a listing. A hidden one catches up when it is next shown. */
  private followEdit({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    if (document.uri.scheme === SCHEME) {
      this.draw();
    } else if (contentChanges.length > 0 && isServed(document)) {
      this.listings.forEach((listing) => listing.invalidate());
      this.updateVisible();
    }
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
