/** Go to Last Change, which runs backwards to the statement that gave a variable its value. */

import type { DebugProtocol } from "@vscode/debugprotocol";
import * as vscode from "vscode";
import { reasonOf, withoutLinks } from "../messages";
import { activeSession } from "./configuration";
import { linesWithoutComments, pathAt } from "./paths";

/** What the menu of the Variables view passes. */
interface Clicked {
  container?: { variablesReference?: number };
  variable?: DebugProtocol.Variable;
}

export function registerLastChange(): vscode.Disposable {
  return vscode.commands.registerCommand("xero.goToLastChange", async (clicked?: Clicked) => {
    const wanted = clicked?.variable ? inView(clicked.variable, clicked.container?.variablesReference) : inEditor();
    if (wanted === undefined) {
      void vscode.window.showInformationMessage("Put the cursor on a variable first.");
      return;
    }
    const item = vscode.debug.activeStackItem;
    const frameId = item instanceof vscode.DebugStackFrame ? item.frameId : undefined;
    try {
      await activeSession()?.customRequest("xero/lastChange", { ...wanted, frameId });
    } catch (error) {
      void vscode.window.showWarningMessage(withoutLinks(reasonOf(error)));
    }
  });
}

function inView({ name, evaluateName }: DebugProtocol.Variable, variablesReference: number | undefined): object {
  return variablesReference ? { variablesReference, name } : { name: evaluateName ?? name };
}

/** The selection, or else the path that the cursor is in or just after. */
function inEditor(): { name: string } | undefined {
  const editor = vscode.window.activeTextEditor;
  if (editor === undefined) {
    return undefined;
  }
  const { line, character } = editor.selection.active;
  const text = linesWithoutComments(editor.document.getText())[line] ?? "";
  const name =
    editor.document.getText(editor.selection).trim() || (pathAt(text, character) ?? pathAt(text, character - 1))?.text;
  return name ? { name } : undefined;
}
