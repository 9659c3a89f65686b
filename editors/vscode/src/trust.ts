/** Keeps the workspace's code from running in Restricted Mode. */

import * as vscode from "vscode";

const COMMANDS_THAT_RUN = new Set(["xero.run", "xero.runWithLineCounts", "xero.test", "xero.coverage"]);

/** Whether code may run. If not, it tells the user why. */
export function permitsRunning(): boolean {
  if (!vscode.workspace.isTrusted) {
    void vscode.window.showWarningMessage(
      "Xero programs and tests do not run in Restricted Mode. Trust the workspace first.",
    );
  }
  return vscode.workspace.isTrusted;
}

export function isPermitted({ command }: vscode.CodeLens): boolean {
  return vscode.workspace.isTrusted || !COMMANDS_THAT_RUN.has(command?.command ?? "");
}
