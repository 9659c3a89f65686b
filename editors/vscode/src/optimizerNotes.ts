import * as vscode from "vscode";
import { registerFileCommand } from "./documents";
import { firstLineOf, reasonOf, withoutLinks } from "./messages";
import type { Server } from "./server/server";

/** Asking is enough: the server then shows the notes as inlay hints, until the next edit. */
export function registerOptimizerNotes(server: Server): vscode.Disposable {
  return registerFileCommand("xero.showOptimizerNotes", async (file) => {
    try {
      const notes = await vscode.window.withProgress(
        { location: vscode.ProgressLocation.Window, title: "Optimising" },
        () => server.execute("xero.optimizerNotes", { uri: file.toString() }),
      );
      if (notes.length === 0) {
        void vscode.window.showInformationMessage("The optimiser has no notes on this file's calls and loops.");
      }
    } catch (error) {
      const headline = firstLineOf(reasonOf(error));
      void vscode.window.showErrorMessage(`There are no optimiser notes: ${withoutLinks(headline)}`);
    }
  });
}
