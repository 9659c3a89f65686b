/** The command New Project, which calls `xero new` and opens what that has made. */

import { execFile } from "node:child_process";
import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import { foldersOnDisk } from "./documents";
import { withoutLinks } from "./messages";
import { commandBeside } from "./server/discovery";
import type { Server } from "./server/server";

/** Where the new project's folder is noted for the window that opens it, which then shows its program. */
const JUST_MADE = "newProject";

export function registerNewProject(context: vscode.ExtensionContext, server: Server): vscode.Disposable {
  const opened = vscode.workspace.workspaceFolders?.[0]?.uri;
  if (opened !== undefined && opened.fsPath === context.globalState.get(JUST_MADE)) {
    void context.globalState.update(JUST_MADE, undefined);
    void vscode.window.showTextDocument(vscode.Uri.joinPath(opened, "main.xe"), { preview: false });
  }
  return vscode.commands.registerCommand("xero.newProject", () => newProject(context, server));
}

async function newProject(context: vscode.ExtensionContext, server: Server): Promise<void> {
  const folder = (await server.require()) && (await askForFolder());
  if (!folder) {
    return;
  }
  const compiler = commandBeside(server.status.command, "xero");
  const failure = await new Promise<string | null>((resolve) => {
    const options = { cwd: context.extensionPath, windowsHide: true };
    execFile(compiler, ["new", folder.fsPath], options, (error, _, said) => resolve(error && (said || error.message)));
  });
  if (failure) {
    void vscode.window.showErrorMessage(withoutLinks(failure.replace(/^error: /, "")));
    return;
  }
  await context.globalState.update(JUST_MADE, folder.fsPath);
  const forceNewWindow = vscode.workspace.workspaceFolders !== undefined;
  await vscode.commands.executeCommand("vscode.openFolder", folder, { forceNewWindow });
}

async function askForFolder(): Promise<vscode.Uri | undefined> {
  const name = await vscode.window.showInputBox({
    title: "New Xero Project",
    prompt: "The name of the project and of its folder",
    value: "hello",
    ignoreFocusOut: true,
    validateInput: (typed) =>
      /^\s*$|[\\/:*?"<>|]|\.\s*$/.test(typed) ? 'Type a name with none of \\ / : * ? " < > | and no final dot.' : null,
  });
  if (name === undefined) {
    return undefined;
  }
  const opened = foldersOnDisk()[0]?.uri.fsPath;
  const parents = await vscode.window.showOpenDialog({
    title: "Where to make the project's folder",
    openLabel: "Create Here",
    defaultUri: vscode.Uri.file(opened === undefined ? os.homedir() : path.dirname(opened)),
    canSelectFiles: false,
    canSelectFolders: true,
  });
  return parents?.[0] && vscode.Uri.joinPath(parents[0], name.trim());
}
