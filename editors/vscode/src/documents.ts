import * as vscode from "vscode";
import { reasonOf, withoutLinks } from "./messages";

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
