import * as vscode from "vscode";
import { isServed } from "../documents";
import type { Server } from "./server";

const LOOKS = {
  starting: { icon: "loading~spin", summary: "is starting", isFailure: false },
  installing: { icon: "loading~spin", summary: "is being installed", isFailure: false },
  running: { icon: "check", summary: "is running", isFailure: false },
  missing: { icon: "error", summary: "was not found", isFailure: true },
  stopped: { icon: "error", summary: "has stopped", isFailure: true },
};

/** The server's state, shown while a Xero document is active. */
export class StatusItem implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("server", vscode.StatusBarAlignment.Left);
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly server: Server) {
    this.item.name = "Xero Language Server";
    this.subscriptions = vscode.Disposable.from(
      this.item,
      server.onDidChangeStatus(() => this.update()),
      vscode.window.onDidChangeActiveTextEditor(() => this.update()),
      // Choosing a buffer's language opens it anew.
      vscode.workspace.onDidOpenTextDocument(() => this.update()),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private update(): void {
    const { state, command } = this.server.status;
    void vscode.commands.executeCommand("setContext", "xero.hasServer", state === "running");
    const document = vscode.window.activeTextEditor?.document;
    if (state === "idle" || document === undefined || !isServed(document)) {
      this.item.hide();
      return;
    }
    const { icon, summary, isFailure } = LOOKS[state];
    this.item.text = `$(${icon}) Xero`;
    this.item.accessibilityInformation = { label: `xero-lsp ${summary}` };
    this.item.backgroundColor = isFailure ? new vscode.ThemeColor("statusBarItem.errorBackground") : undefined;
    this.item.command = state === "missing" ? "xero.restartServer" : "xero.showLog";
    this.item.tooltip = tooltip(`${command ?? "xero-lsp"} ${summary}`);
    this.item.show();
  }
}

function tooltip(text: string): vscode.MarkdownString {
  const markdown = new vscode.MarkdownString().appendText(text);
  markdown.isTrusted = { enabledCommands: ["xero.restartServer", "xero.showLog"] };
  return markdown.appendMarkdown("\n\n[Restart](command:xero.restartServer) · [Show log](command:xero.showLog)");
}
