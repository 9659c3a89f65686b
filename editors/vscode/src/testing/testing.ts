/** Tests, through VS Code's Testing API. A controller adds the Testing view to a window, so it waits for a Xero file. */

import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import type { TestName } from "../server/protocol";
import type { Server, Takeovers } from "../server/server";
import { Controller } from "./controller";
import { ServerRuns } from "./serverRuns";

export class Testing implements vscode.Disposable {
  /** The server's lenses and code actions carry its own commands, which become runs like any other. */
  readonly takeovers: Takeovers = {
    "xero.test": (argument) => this.appear().runNamed("xero.test", argument),
    "xero.coverage": (argument) => this.appear().runNamed("xero.coverage", argument),
  };

  private readonly runs: ServerRuns;
  private controller: Controller | undefined;
  private readonly subscription: vscode.Disposable;

  constructor(private readonly server: Server) {
    this.runs = new ServerRuns(server);
    this.subscription = vscode.Disposable.from(
      server.onDidChangeStatus(() => this.appear()),
      vscode.commands.registerCommand("xero.debugTest", (test: TestName) => this.appear().debugNamed(test)),
    );
    void vscode.workspace.findFiles("**/*.xe", undefined, 1).then((found) => found.length > 0 && this.appear());
  }

  attach(client: LanguageClient): void {
    this.runs.attach(client);
  }

  dispose(): void {
    this.subscription.dispose();
    this.controller?.dispose();
  }

  private appear(): Controller {
    return (this.controller ??= new Controller(this.server, this.runs));
  }
}
