import * as vscode from "vscode";
import { withoutLinks } from "../messages";
import { folderWithServerPath, SERVER_PATH } from "./settings";

const INSTALL = "Install";
const OPEN_SETTING = "Open Setting";
const TRY_AGAIN = "Try Again";

/** Ends when the user's choice has been carried out. A second report replaces the first, which then ends. */
export async function reportMissingServer(
  configured: string,
  log: vscode.LogOutputChannel,
  install: () => Promise<unknown>,
): Promise<void> {
  const problem = configured
    ? `${SERVER_PATH} is "${configured}", which is not a program. Correct it, or clear it to have Xero installed.`
    : "The Xero toolchain was not found. Install it for this extension? " +
      "That takes Python 3.11 or later, and downloads about 60 MB with pip.";
  const trust = vscode.workspace.isTrusted ? "" : " A server inside the workspace is not used in Restricted Mode.";
  const message = problem + trust;
  log.error(message);

  const choices = configured ? [OPEN_SETTING, TRY_AGAIN] : [INSTALL, OPEN_SETTING];
  const choice = await vscode.window.showErrorMessage(withoutLinks(message), ...choices);
  if (choice === INSTALL) {
    await install();
  } else if (choice === OPEN_SETTING) {
    // A filter, since a search draws the page again when it ends, which wipes what has been typed by then.
    await vscode.commands.executeCommand(commandToOpenSetting(), { query: `@id:${SERVER_PATH}` });
  } else if (choice === TRY_AGAIN) {
    await vscode.commands.executeCommand("xero.restartServer");
  }
}

/** Says why the extension installs no toolchain of its own. */
export function reportOtherServer(command: string, isLinkerWanted: boolean): void {
  const advice = isLinkerWanted
    ? ' To give it the linker, run "pip install ziglang" with the pip that installed it.'
    : "";
  void vscode.window.showInformationMessage(withoutLinks(`Xero is already installed, as ${command}.${advice}`));
}

/** The page whose value counts. A path belongs to a machine, so a remote window's user settings do not list it. */
function commandToOpenSetting(): string {
  if (folderWithServerPath() !== undefined) {
    return "workbench.action.openFolderSettings";
  }
  const inWorkspace = vscode.workspace.getConfiguration().inspect(SERVER_PATH)?.workspaceValue;
  if (vscode.workspace.isTrusted && inWorkspace !== undefined) {
    return "workbench.action.openWorkspaceSettings";
  }
  return vscode.env.remoteName ? "workbench.action.openRemoteSettings" : "workbench.action.openGlobalSettings";
}
