import * as vscode from "vscode";
import { registerDebugging } from "./debug/debugging";
import { Explanations, linkExplanations } from "./explanations";
import { Listings } from "./listing/listings";
import { markdownPlugin } from "./markdownPreview";
import { registerNewProject } from "./newProject";
import { registerOptimizerNotes } from "./optimizerNotes";
import { PaneLinks } from "./run/paneLinks";
import { Runs } from "./run/runs";
import { EXTRA_CAPABILITIES } from "./server/protocol";
import { Server } from "./server/server";
import { settingsMiddleware } from "./server/settings";
import { StatusItem } from "./server/statusItem";
import { registerTasks } from "./tasks";
import { Testing } from "./testing/testing";
import { registerStartRename } from "./typing/startRename";
import { registerTypeBrackets } from "./typing/typeBrackets";

let server: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<object> {
  server = new Server(context);
  const runs = new Runs(server, context.workspaceState);
  const testing = new Testing(server);
  context.subscriptions.push(
    server,
    runs,
    testing,
    new StatusItem(server),
    new Listings(server),
    new Explanations(server),
    vscode.window.registerTerminalLinkProvider(new PaneLinks(runs)),
    registerDebugging(context, server),
    registerNewProject(context, server),
    registerOptimizerNotes(server),
    registerStartRename(),
    registerTypeBrackets(),
    registerTasks(),
  );
  server.startWhenNeeded({
    middleware: { ...runs.middleware, ...settingsMiddleware(context.extension), handleDiagnostics: linkExplanations },
    takeovers: { ...runs.takeovers, ...testing.takeovers },
    extend: (client) => {
      client.registerFeature(EXTRA_CAPABILITIES);
      runs.attach(client);
      testing.attach(client);
    },
  });
  return { extendMarkdownIt: await markdownPlugin() };
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
