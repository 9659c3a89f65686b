import * as vscode from "vscode";
import { reasonOf, withoutLinks } from "./messages";
import type { Place } from "./server/protocol";

/** What the server is told about. Other schemes, such as a diff's old side, would only repeat its problems. */
export const SERVED_DOCUMENTS = [
  { scheme: "file", language: "xero" },
  { scheme: "untitled", language: "xero" },
  { scheme: "file", pattern: "**/xero.{project,package}.toml" },
];

export function isServed(document: vscode.TextDocument): boolean {
  return vscode.languages.match(SERVED_DOCUMENTS, document) > 0;
}

/** Whether it is Xero code that the server knows, which a project file is not. */
export function isSource(document: vscode.TextDocument): boolean {
  return document.languageId === "xero" && isServed(document);
}

/** Registers a command about one Xero file: the one whose title bar was clicked, or else the active one. */
export function registerFileCommand(id: string, action: (file: vscode.Uri) => Promise<unknown>): vscode.Disposable {
  async function run(clicked: unknown): Promise<void> {
    const file = clicked instanceof vscode.Uri ? clicked : vscode.window.activeTextEditor?.document.uri;
    const document = file && (await vscode.workspace.openTextDocument(file));
    if (document === undefined || !isServed(document)) {
      void vscode.window.showInformationMessage("Open a Xero file first.");
      return;
    }
    await action(document.uri);
  }
  // VS Code shows why a command failed, which may name the file.
  return vscode.commands.registerCommand(id, (clicked: unknown) =>
    run(clicked).catch((error) => Promise.reject(new Error(withoutLinks(reasonOf(error))))),
  );
}

export function editorsOf(uri: vscode.Uri): vscode.TextEditor[] {
  return vscode.window.visibleTextEditors.filter((editor) => editor.document.uri.toString() === uri.toString());
}

/** The workspace's folders without the virtual ones, whose `fsPath` would name some other place. */
export function foldersOnDisk(): vscode.WorkspaceFolder[] {
  return (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === "file");
}

/** A place's column counts code points and VS Code's UTF-16 units, so it is exact only in a document that is open. */
export function locationOf({ uri, line, column }: Place): vscode.Location {
  const file = vscode.Uri.parse(uri);
  const document = vscode.workspace.textDocuments.find((each) => each.uri.toString() === file.toString());
  const text = document?.getText(new vscode.Range(line - 1, 0, line, 0));
  const before = text === undefined ? undefined : Array.from(text).slice(0, column - 1);
  return new vscode.Location(file, new vscode.Position(line - 1, before?.join("").length ?? column - 1));
}
