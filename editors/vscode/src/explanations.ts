/** The explanation of a diagnostic or fault code. It comes from the server, so it needs no network. */

import * as vscode from "vscode";
import type { HandleDiagnosticsSignature } from "vscode-languageclient/node";
import { reasonOf } from "./messages";
import type { Server } from "./server/server";

export const SHOW_EXPLANATION = "xero.showExplanation";
const SCHEME = "xero-explanation";

export class Explanations implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly subscriptions = vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, this),
    vscode.commands.registerCommand(SHOW_EXPLANATION, (code: string) =>
      vscode.commands.executeCommand(
        "markdown.showPreviewToSide",
        vscode.Uri.from({ scheme: SCHEME, path: `/${code}` }),
      ),
    ),
  );

  constructor(private readonly server: Server) {}

  async provideTextDocumentContent(uri: vscode.Uri): Promise<string> {
    try {
      const explanation = await this.server.execute("xero.explain", { code: uri.path.slice(1) });
      return explanation?.markdown ?? "This code has no explanation.";
    } catch (error) {
      return new vscode.MarkdownString().appendText(`The explanation is not available: ${reasonOf(error)}.`).value;
    }
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}

/** Middleware that makes each diagnostic's code a link. */
export function linkExplanations(uri: vscode.Uri, found: vscode.Diagnostic[], next: HandleDiagnosticsSignature): void {
  for (const diagnostic of found) {
    if (typeof diagnostic.code === "string") {
      const query = JSON.stringify([diagnostic.code]);
      const target = vscode.Uri.from({ scheme: "command", path: SHOW_EXPLANATION, query });
      diagnostic.code = { value: diagnostic.code, target };
    }
  }
  next(uri, found);
}
