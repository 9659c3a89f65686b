/** The user's settings, and what workspace trust takes out of them. */

import * as os from "node:os";
import * as vscode from "vscode";
import type { Middleware } from "vscode-languageclient/node";
import { foldersOnDisk } from "../documents";
import type { Surroundings } from "./discovery";

export const SERVER_PATH = "xero.serverPath";
const RUN_ON_SAVE = "xero.runOnSave";

let ownServer: (() => string | undefined) | undefined;

/** Says how to find the extension's own server, which any window may install or replace. */
export function locateOwnServerWith(locate: () => string | undefined): void {
  ownServer = locate;
}

/** An untrusted workspace has no say in where the server is, by its settings or by its files. */
export function surroundings(): Surroundings {
  const chooser = folderWithServerPath();
  const trusted = vscode.workspace.isTrusted ? foldersOnDisk() : [];
  const folders = chooser ? [chooser] : trusted;
  const configuration = vscode.workspace.getConfiguration(undefined, chooser);
  const configured = vscode.workspace.isTrusted
    ? configuration.get(SERVER_PATH)
    : configuration.inspect(SERVER_PATH)?.globalValue;
  return {
    configured: String(configured ?? "").trim(),
    folders: folders.map((folder) => folder.uri.fsPath),
    searchPath: process.env.PATH ?? "",
    home: os.homedir(),
    own: ownServer?.(),
  };
}

/** In a workspace of several folders, each may set the server. There is only one, so the first that does decides. */
export function folderWithServerPath(): vscode.WorkspaceFolder | undefined {
  const folders = vscode.workspace.isTrusted && vscode.workspace.workspaceFile ? foldersOnDisk() : [];
  return folders.find(
    (folder) => vscode.workspace.getConfiguration(undefined, folder).inspect(SERVER_PATH)?.workspaceFolderValue,
  );
}

/** Only declared keys are sent: the server takes other spellings too, which Restricted Mode would let through. */
export function serverSettings(extension: vscode.Extension<unknown>): Record<string, unknown> {
  const configuration = vscode.workspace.getConfiguration();
  const keys = Object.keys(extension.packageJSON.contributes.configuration.properties);
  const settings = Object.fromEntries(keys.map((key) => [key, configuration.get(key)]));
  return vscode.workspace.isTrusted ? settings : { ...settings, [RUN_ON_SAVE]: false };
}

/** Makes `serverSettings` the only way by which settings reach the server. */
export function settingsMiddleware(extension: vscode.Extension<unknown>): Middleware {
  return {
    workspace: {
      configuration: ({ items }) => items.map(() => serverSettings(extension)),
      // A change that names no section carries no settings, so the server asks for them.
      didChangeConfiguration: (_sections, next) => next(undefined),
    },
  };
}
