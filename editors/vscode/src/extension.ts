import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(): Promise<void> {
  const command = vscode.workspace.getConfiguration("xero").get("serverPath", "xero-lsp");
  client = new LanguageClient(
    "xero",
    "Xero",
    { command, args: ["--stdio"] },
    {
      documentSelector: [
        { scheme: "file", language: "xero" },
        { scheme: "untitled", language: "xero" },
        { scheme: "file", pattern: "**/xero.project.toml" },
      ],
    },
  );
  await client.start();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) {
    await client.stop();
  }
}
