/** Lets the server follow an extraction with a rename of the name that it made up. */

import * as vscode from "vscode";
import type { Location } from "vscode-languageclient/node";

export function registerStartRename(): vscode.Disposable {
  return vscode.commands.registerCommand("xero.startRename", async ({ uri, range: { start } }: Location) => {
    const editor = vscode.window.activeTextEditor;
    if (editor?.document.uri.toString() === vscode.Uri.parse(uri).toString()) {
      editor.selection = new vscode.Selection(start.line, start.character, start.line, start.character);
      editor.revealRange(editor.selection);
      await vscode.commands.executeCommand("editor.action.rename");
    }
  });
}
