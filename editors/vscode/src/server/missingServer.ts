import * as vscode from "vscode";
import { withoutLinks } from "../messages";
import { SERVER_PATH } from "./settings";

const OPEN_SETTING = "Open Setting";
const TRY_AGAIN = "Try Again";

export async function reportMissingServer(configured: string, log: vscode.LogOutputChannel): Promise<void> {
  const cause = configured ? `${SERVER_PATH} is "${configured}", which is not a program.` : "xero-lsp was not found.";
  const remedy =
    'To install the server, run "pipx install ." in a clone of the Xero toolchain, ' +
    `or run "scripts/setup" there and set ${SERVER_PATH} to its .venv/bin/xero-lsp.`;
  const trust = vscode.workspace.isTrusted ? "" : " A server inside the workspace is not used in Restricted Mode.";
  const message = `${cause} ${remedy}${trust}`;
  log.error(message);

  const choice = await vscode.window.showErrorMessage(withoutLinks(message), OPEN_SETTING, TRY_AGAIN);
  if (choice === OPEN_SETTING) {
    await vscode.commands.executeCommand("workbench.action.openSettings", SERVER_PATH);
  } else if (choice === TRY_AGAIN) {
    await vscode.commands.executeCommand("xero.restartServer");
  }
}
