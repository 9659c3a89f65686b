/**
 * Does for `[=` and `=]` what VS Code does only for brackets of one character: Backspace erases an empty pair, and a
 * closer that came with a completion is typed over. It tidies up after the key, so input methods and extensions that
 * take the keyboard see nothing of it.
 *
 * A closer that VS Code inserted itself is typed over without this. For that `=` must close a pair of single characters,
 * so `languages/xero.json` has one whose opener is on no keyboard.
 */

import * as vscode from "vscode";
import { isOfInterest, leftoversAfter, type Stretch } from "./leftovers";

export function registerTypeBrackets(): vscode.Disposable {
  /** VS Code refuses an edit that a key has overtaken, so what is left over is followed until it is gone. */
  const leftovers = new WeakMap<vscode.TextDocument, Stretch[]>();

  return vscode.workspace.onDidChangeTextDocument(({ document, contentChanges, reason }) => {
    const editor = vscode.window.activeTextEditor;
    const isUndoOrRedo = reason !== undefined;
    if (document.languageId !== "xero" || editor?.document !== document || isUndoOrRedo) {
      leftovers.delete(document);
      return;
    }
    const known = leftovers.get(document) ?? [];
    if (known.length === 0 && !contentChanges.some(isOfInterest)) {
      return;
    }
    const found = leftoversAfter(document.getText(), contentChanges, known);
    leftovers.set(document, found);
    if (found.length > 0) {
      const ranges = found.map(
        ({ start, end }) => new vscode.Range(document.positionAt(start), document.positionAt(end)),
      );
      // One undo takes back both the key and this.
      void editor.edit((edit) => ranges.forEach((range) => edit.delete(range)), {
        undoStopBefore: false,
        undoStopAfter: false,
      });
    }
  });
}
