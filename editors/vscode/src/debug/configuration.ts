/** From F5, a lens or an entry of `launch.json` to the arguments of `launch`. */

import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import { foldersOnDisk, isServed } from "../documents";
import type { Server } from "../server/server";
import { permitsRunning } from "../trust";

export const TYPE = "xero";

export interface Target {
  uri: string;
  /** The name of a test, to run in place of the entry point. */
  test?: string;
}

export function activeSession(): vscode.DebugSession | undefined {
  const session = vscode.debug.activeDebugSession;
  return session?.type === TYPE ? session : undefined;
}

/** How the adapter names a document. */
export function nameOf(uri: vscode.Uri): string {
  return uri.scheme === "file" ? uri.fsPath : uri.toString();
}

/** The document that the adapter has named. A scheme has more letters than a drive. */
export function uriOf(name: string): vscode.Uri {
  return /^[a-z][\w+.-]+:/i.test(name) ? vscode.Uri.parse(name) : vscode.Uri.file(name);
}

/** The target is encoded, since VS Code would replace a `${...}` in a path or in a test's name. */
export function configurationFor({ uri, test }: Target): vscode.DebugConfiguration {
  return { type: TYPE, request: "launch", name: "Xero", target: encodeURIComponent(JSON.stringify({ uri, test })) };
}

export class Configurations implements vscode.DebugConfigurationProvider {
  constructor(private readonly server: Server) {}

  async resolveDebugConfiguration(
    _folder: vscode.WorkspaceFolder | undefined,
    given: vscode.DebugConfiguration,
  ): Promise<vscode.DebugConfiguration | undefined> {
    if (!permitsRunning()) {
      return undefined;
    }
    if (given.noDebug && !given.request) {
      // This is Run Without Debugging, with no `launch.json`.
      void vscode.commands.executeCommand("xero.runFile");
      return undefined;
    }
    const configuration = given.target || (given.program ?? "${file}") !== "${file}" ? given : withActiveFile(given);
    if (configuration === undefined || !(await this.server.require())) {
      return undefined;
    }
    // The console has the program's output, and VS Code would open it for a window's first session only.
    return { internalConsoleOptions: "openOnSessionStart", ...configuration };
  }

  resolveDebugConfigurationWithSubstitutedVariables(
    folder: vscode.WorkspaceFolder | undefined,
    { target, ...given }: vscode.DebugConfiguration,
  ): vscode.DebugConfiguration {
    const base = (folder?.uri.scheme === "file" ? folder : foldersOnDisk()[0])?.uri.fsPath ?? os.homedir();
    // The adapter says what is wrong with a value of another type.
    const whole = (place: unknown) => (typeof place === "string" ? path.resolve(base, place) : place);
    if (!target) {
      return { ...given, program: whole(given.program), cwd: whole(given.cwd) };
    }
    const { uri, test = given.test }: Target = JSON.parse(decodeURIComponent(target));
    const file = vscode.Uri.parse(uri);
    const cwd = whole(given.cwd) ?? (file.scheme === "file" ? undefined : base);
    const name = given.name === "Xero" ? (test ?? path.posix.basename(file.path)) : given.name;
    return { ...given, name, program: nameOf(file), test, cwd };
  }
}

/** VS Code's own `${file}` cannot name an untitled buffer. */
function withActiveFile(given: vscode.DebugConfiguration): vscode.DebugConfiguration | undefined {
  const document = vscode.window.activeTextEditor?.document;
  if (document === undefined || !isServed(document)) {
    void vscode.window.showInformationMessage("Open a Xero file first, or name a `program` in launch.json.");
    return undefined;
  }
  return { ...configurationFor({ uri: document.uri.toString() }), ...given, program: undefined };
}
