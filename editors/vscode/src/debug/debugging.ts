/** Registers the debugger, and the ways to start it. */

import * as vscode from "vscode";
import { registerFileCommand } from "../documents";
import { commandBeside } from "../server/discovery";
import type { Server } from "../server/server";
import { permitsRunning } from "../trust";
import { activeSession, configurationFor, Configurations, type Target, TYPE } from "./configuration";
import { registerLastChange } from "./lastChange";
import { Relay } from "./relay";
import { registerValues } from "./values";

/** By the command of a lens that runs something, the lens that debugs it. */
const DEBUG_LENSES: Record<string, Pick<vscode.Command, "title" | "command">> = {
  "xero.run": { title: "Debug", command: "xero.debug" },
  "xero.test": { title: "Debug test", command: "xero.debugTest" },
};

export function registerDebugging(context: vscode.ExtensionContext, server: Server): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.debug.registerDebugConfigurationProvider(TYPE, new Configurations(server)),
    vscode.debug.registerDebugAdapterDescriptorFactory(TYPE, {
      // Like the server, it starts outside the workspace, where a shim or Python itself would pick up its files.
      createDebugAdapterDescriptor: () =>
        new vscode.DebugAdapterInlineImplementation(
          new Relay(commandBeside(server.status.command, "xero-dap"), context.extensionPath),
        ),
    }),
    vscode.commands.registerCommand("xero.debug", debug),
    registerFileCommand("xero.debugFile", (file) => debug({ uri: file.toString() })),
    vscode.debug.onDidReceiveDebugSessionCustomEvent(({ session, event, body }) => {
      if (session.type === TYPE && event === "xero/input" && body.isWaiting) {
        void vscode.commands.executeCommand("workbench.debug.action.focusRepl");
      }
    }),
    vscode.commands.registerCommand("xero.endInput", () => activeSession()?.customRequest("xero/input", { end: true })),
    registerLastChange(),
    registerValues(),
  );
}

export function withDebugLenses(lenses: vscode.CodeLens[]): vscode.CodeLens[] {
  return lenses.flatMap((lens) => {
    const twin = DEBUG_LENSES[lens.command?.command ?? ""];
    return twin ? [lens, new vscode.CodeLens(lens.range, { ...twin, arguments: lens.command?.arguments })] : [lens];
  });
}

async function debug(target: Target): Promise<boolean> {
  const folder = vscode.workspace.getWorkspaceFolder(vscode.Uri.parse(target.uri));
  return permitsRunning() && vscode.debug.startDebugging(folder, configurationFor(target));
}
